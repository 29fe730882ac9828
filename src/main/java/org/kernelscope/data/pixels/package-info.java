/** Single images, and their resizing, reorientation and colour conversion. */
@NullMarked
package org.kernelscope.data.pixels;

import org.jspecify.annotations.NullMarked;
