/** The paper's supervised convolutional network. */
@NullMarked
package org.kernelscope.classify.network;

import org.jspecify.annotations.NullMarked;
