/** Exports the kernels and feature maps of a run. */
@NullMarked
package org.kernelscope.api.export;

import org.jspecify.annotations.NullMarked;
