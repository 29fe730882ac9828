/** The window: its frame, menus and list of views. */
@NullMarked
package org.kernelscope.ui;

import org.jspecify.annotations.NullMarked;
