/** Displays figures: drawables on a canvas, and plots in OpenJFX charts. */
@NullMarked
package org.kernelscope.ui.canvas;

import org.jspecify.annotations.NullMarked;
