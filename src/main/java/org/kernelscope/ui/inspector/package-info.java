/** The kernel inspector of the Kernels view. */
@NullMarked
package org.kernelscope.ui.inspector;

import org.jspecify.annotations.NullMarked;
