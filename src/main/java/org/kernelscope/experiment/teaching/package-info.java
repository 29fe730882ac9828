/** Intermediate results of the learners, for step-by-step display. */
@NullMarked
package org.kernelscope.experiment.teaching;

import org.jspecify.annotations.NullMarked;
