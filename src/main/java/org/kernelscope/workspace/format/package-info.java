/** The parts of a workspace file: sections of JSON, and the arrays that they name. */
@NullMarked
package org.kernelscope.workspace.format;

import org.jspecify.annotations.NullMarked;
