/** The Trees view. */
@NullMarked
package org.kernelscope.ui.trees;

import org.jspecify.annotations.NullMarked;
