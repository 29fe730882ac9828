/** Features of whole images: dense transform learning and K-SVD. */
@NullMarked
package org.kernelscope.classify.baseline;

import org.jspecify.annotations.NullMarked;
