/** Evaluation on datasets: validation, test scores and the comparison of methods. */
@NullMarked
package org.kernelscope.experiment.evaluation;

import org.jspecify.annotations.NullMarked;
