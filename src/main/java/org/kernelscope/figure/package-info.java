/** Figure descriptions, and how they are painted on any surface. */
@NullMarked
package org.kernelscope.figure;

import org.jspecify.annotations.NullMarked;
