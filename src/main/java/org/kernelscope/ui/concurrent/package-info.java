/** Runs background work and delivers its latest result to the JavaFX thread. */
@NullMarked
package org.kernelscope.ui.concurrent;

import org.jspecify.annotations.NullMarked;
