/** The nearest-neighbour, SVM and ridge classifiers. */
@NullMarked
package org.kernelscope.classify.linear;

import org.jspecify.annotations.NullMarked;
