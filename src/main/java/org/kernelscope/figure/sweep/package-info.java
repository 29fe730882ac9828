/** The figures of a sweep. */
@NullMarked
package org.kernelscope.figure.sweep;

import org.jspecify.annotations.NullMarked;
