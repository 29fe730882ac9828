/** The Kernels view, where transform learning runs live. */
@NullMarked
package org.kernelscope.ui.kernels;

import org.jspecify.annotations.NullMarked;
