/** Input errors, their messages and the memory check. */
@NullMarked
package org.kernelscope.core.error;

import org.jspecify.annotations.NullMarked;
