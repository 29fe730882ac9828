/** Large float matrices: their product, and the factorisations that are built on it. */
@NullMarked
package org.kernelscope.numeric.matrix;

import org.jspecify.annotations.NullMarked;
