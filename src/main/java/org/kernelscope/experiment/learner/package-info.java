/** The learner types, and how a sweep trains and measures each. */
@NullMarked
package org.kernelscope.experiment.learner;

import org.jspecify.annotations.NullMarked;
