/** Lessons, presentation mode and the shortcuts dialog. */
@NullMarked
package org.kernelscope.ui.lessons;

import org.jspecify.annotations.NullMarked;
