/** Draws and exports the figures of a workspace. */
@NullMarked
package org.kernelscope.api.figures;

import org.jspecify.annotations.NullMarked;
