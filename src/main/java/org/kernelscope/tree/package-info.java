/** Convolutional trees: the model, its fast transform and its files. */
@NullMarked
package org.kernelscope.tree;

import org.jspecify.annotations.NullMarked;
