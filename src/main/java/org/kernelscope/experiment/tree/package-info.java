/** Tree runs on files and datasets: their inputs, results and output files. */
@NullMarked
package org.kernelscope.experiment.tree;

import org.jspecify.annotations.NullMarked;
