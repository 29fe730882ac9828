/** Atomic file output. */
@NullMarked
package org.kernelscope.core.io;

import org.jspecify.annotations.NullMarked;
