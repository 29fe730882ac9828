/** Image stacks and the vectorised loops over them. */
@NullMarked
package org.kernelscope.numeric;

import org.jspecify.annotations.NullMarked;
