/** Read-outs, which map kernel responses to features, and the random and PCA baseline banks. */
@NullMarked
package org.kernelscope.classify.readout;

import org.jspecify.annotations.NullMarked;
