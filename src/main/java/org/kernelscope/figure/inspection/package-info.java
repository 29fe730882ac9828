/** The figures of the kernel inspector, and the class evidence map. */
@NullMarked
package org.kernelscope.figure.inspection;

import org.jspecify.annotations.NullMarked;
