/** Minimisation of smooth functions. */
@NullMarked
package org.kernelscope.numeric.optimize;

import org.jspecify.annotations.NullMarked;
