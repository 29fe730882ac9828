/** The files that a figure is written to. */
@NullMarked
package org.kernelscope.figure.export;

import org.jspecify.annotations.NullMarked;
