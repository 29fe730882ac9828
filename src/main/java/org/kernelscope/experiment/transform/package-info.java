/** Transform learning on a dataset: runs, feature maps and files. */
@NullMarked
package org.kernelscope.experiment.transform;

import org.jspecify.annotations.NullMarked;
