/** Runs a learner over a grid of one or two parameters. */
@NullMarked
package org.kernelscope.experiment.sweep;

import org.jspecify.annotations.NullMarked;
