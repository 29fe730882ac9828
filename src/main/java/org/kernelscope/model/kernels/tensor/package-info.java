/** Lists the arrays that may be kernels in the files of other programs. */
@NullMarked
package org.kernelscope.model.kernels.tensor;

import org.jspecify.annotations.NullMarked;
