/** The Explain view, which shows the steps of transform learning interactively. */
@NullMarked
package org.kernelscope.ui.teaching;

import org.jspecify.annotations.NullMarked;
