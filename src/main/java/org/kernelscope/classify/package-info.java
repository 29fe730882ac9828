/** Feature extractors, classifiers, baselines and metrics. */
@NullMarked
package org.kernelscope.classify;

import org.jspecify.annotations.NullMarked;
