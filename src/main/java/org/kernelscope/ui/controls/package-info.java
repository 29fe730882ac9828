/** Reusable controls and layouts for the views. */
@NullMarked
package org.kernelscope.ui.controls;

import org.jspecify.annotations.NullMarked;
