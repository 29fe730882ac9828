/** The Classify view, and the Kernels view's classification card. */
@NullMarked
package org.kernelscope.ui.classify;

import org.jspecify.annotations.NullMarked;
