/** The run history, from which any run can be displayed, compared or reproduced. */
@NullMarked
package org.kernelscope.experiment.history;

import org.jspecify.annotations.NullMarked;
