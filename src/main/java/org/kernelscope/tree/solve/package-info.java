/** The objectives of a tree and their solvers. */
@NullMarked
package org.kernelscope.tree.solve;

import org.jspecify.annotations.NullMarked;
