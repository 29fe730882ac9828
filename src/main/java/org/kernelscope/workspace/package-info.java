/** Workspace files and their autosave. */
@NullMarked
package org.kernelscope.workspace;

import org.jspecify.annotations.NullMarked;
