/** Finds the images, their shape and their labels among an array file's variables. */
@NullMarked
package org.kernelscope.data.array;

import org.jspecify.annotations.NullMarked;
