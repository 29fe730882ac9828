/** The manual, displayed from the Markdown pages of the documentation. */
@NullMarked
package org.kernelscope.ui.manual;

import org.jspecify.annotations.NullMarked;
