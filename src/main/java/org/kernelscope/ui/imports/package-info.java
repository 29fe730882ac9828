/** The dialog that previews the readings of a kernel file. */
@NullMarked
package org.kernelscope.ui.imports;

import org.jspecify.annotations.NullMarked;
