/** Figures of classification: confusion matrices, accuracies and misclassified images. */
@NullMarked
package org.kernelscope.figure.classify;

import org.jspecify.annotations.NullMarked;
