/** The Data view: every image, what was read, and the options for reading it. */
@NullMarked
package org.kernelscope.ui.data;

import org.jspecify.annotations.NullMarked;
