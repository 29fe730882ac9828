/** Trees designed for given target atoms, by clustering their spectra. */
@NullMarked
package org.kernelscope.tree.design;

import org.jspecify.annotations.NullMarked;
