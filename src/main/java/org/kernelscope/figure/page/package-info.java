/** Lays figures out on a page, as drawing commands that every file format can write. */
@NullMarked
package org.kernelscope.figure.page;

import org.jspecify.annotations.NullMarked;
