/** Figures and plots of convolutional trees. */
@NullMarked
package org.kernelscope.figure.tree;

import org.jspecify.annotations.NullMarked;
