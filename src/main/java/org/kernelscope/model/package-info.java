/** The fitted pipeline from images to classes, and its training. */
@NullMarked
package org.kernelscope.model;

import org.jspecify.annotations.NullMarked;
