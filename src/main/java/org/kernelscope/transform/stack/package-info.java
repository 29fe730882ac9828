/** Stacked layers, each learned on the pooled codes of the one before. Layers count from 1. */
@NullMarked
package org.kernelscope.transform.stack;

import org.jspecify.annotations.NullMarked;
