/** A tree's parameters, run configuration, learner and snapshots. */
@NullMarked
package org.kernelscope.tree.learn;

import org.jspecify.annotations.NullMarked;
