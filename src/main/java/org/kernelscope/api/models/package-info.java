/** Training a final model, and applying it to new data. */
@NullMarked
package org.kernelscope.api.models;

import org.jspecify.annotations.NullMarked;
