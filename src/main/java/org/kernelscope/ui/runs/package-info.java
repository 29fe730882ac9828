/** The run history bar, with undo, iteration replay and comparison. */
@NullMarked
package org.kernelscope.ui.runs;

import org.jspecify.annotations.NullMarked;
