/** The drawing surface, with its colours, text styles and colour maps. */
@NullMarked
package org.kernelscope.figure.paint;

import org.jspecify.annotations.NullMarked;
