/** Measurements of fitted kernels: what they respond to, and what they contribute. */
@NullMarked
package org.kernelscope.experiment.inspection;

import org.jspecify.annotations.NullMarked;
