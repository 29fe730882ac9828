/** Saving and opening a model, and its predictions for new data. */
@NullMarked
package org.kernelscope.ui.models;

import org.jspecify.annotations.NullMarked;
