/** How runs are saved. */
@NullMarked
package org.kernelscope.workspace.runs;

import org.jspecify.annotations.NullMarked;
