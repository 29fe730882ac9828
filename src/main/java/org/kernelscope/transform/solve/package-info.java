/** The objective of transform learning and its solvers. */
@NullMarked
package org.kernelscope.transform.solve;

import org.jspecify.annotations.NullMarked;
