/** The section that stores saved figures. */
@NullMarked
package org.kernelscope.workspace.figures;

import org.jspecify.annotations.NullMarked;
