/** Thumbnails and comparisons of runs. */
@NullMarked
package org.kernelscope.figure.runs;

import org.jspecify.annotations.NullMarked;
