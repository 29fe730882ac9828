/** Datasets: opening them, the samples, their labels and their splits. */
@NullMarked
package org.kernelscope.data;

import org.jspecify.annotations.NullMarked;
