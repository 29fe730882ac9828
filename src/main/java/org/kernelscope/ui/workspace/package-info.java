/** Saves, opens and recovers what the window holds. */
@NullMarked
package org.kernelscope.ui.workspace;

import org.jspecify.annotations.NullMarked;
