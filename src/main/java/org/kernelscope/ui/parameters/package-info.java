/** Controls generated from parameter declarations, and their settings model. */
@NullMarked
package org.kernelscope.ui.parameters;

import org.jspecify.annotations.NullMarked;
