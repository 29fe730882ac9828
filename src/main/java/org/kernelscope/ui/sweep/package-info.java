/** The Sweep view. */
@NullMarked
package org.kernelscope.ui.sweep;

import org.jspecify.annotations.NullMarked;
