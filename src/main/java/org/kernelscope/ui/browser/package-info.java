/** The open dataset: opening it, and choosing among its images. */
@NullMarked
package org.kernelscope.ui.browser;

import org.jspecify.annotations.NullMarked;
