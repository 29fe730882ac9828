/** The inputs of a tree run: tree files, target atoms and image crops. */
@NullMarked
package org.kernelscope.experiment.tree.inputs;

import org.jspecify.annotations.NullMarked;
