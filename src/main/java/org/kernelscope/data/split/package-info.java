/** Training and test sets, and folds for cross-validation. */
@NullMarked
package org.kernelscope.data.split;

import org.jspecify.annotations.NullMarked;
