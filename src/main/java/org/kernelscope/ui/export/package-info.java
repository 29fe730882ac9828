/** Turns any card into a file: the export dialog, the clipboard and screenshots. */
@NullMarked
package org.kernelscope.ui.export;

import org.jspecify.annotations.NullMarked;
