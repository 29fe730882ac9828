/** Lessons, and the files that hold them. */
@NullMarked
package org.kernelscope.lesson;

import org.jspecify.annotations.NullMarked;
