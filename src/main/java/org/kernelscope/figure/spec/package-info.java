/** Figure specifications, and the figures that stored results alone determine. */
@NullMarked
package org.kernelscope.figure.spec;

import org.jspecify.annotations.NullMarked;
