/** Describes a bank from a model, a workspace or a kernel file. */
@NullMarked
package org.kernelscope.api.analysis;

import org.jspecify.annotations.NullMarked;
