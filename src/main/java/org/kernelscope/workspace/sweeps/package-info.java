/** Persistence of sweeps. */
@NullMarked
package org.kernelscope.workspace.sweeps;

import org.jspecify.annotations.NullMarked;
