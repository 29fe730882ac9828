/** The options that control how a dataset is read, and the error for ambiguous input. */
@NullMarked
package org.kernelscope.data.options;

import org.jspecify.annotations.NullMarked;
