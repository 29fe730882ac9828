/** Array file formats, each decoded to named variables. */
@NullMarked
package org.kernelscope.data.format;

import org.jspecify.annotations.NullMarked;
