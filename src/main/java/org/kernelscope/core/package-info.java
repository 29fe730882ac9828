/** Values that every package shares: sizes, number formats and application metadata. */
@NullMarked
package org.kernelscope.core;

import org.jspecify.annotations.NullMarked;
