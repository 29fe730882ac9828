package org.kernelscope.classify.baseline;

import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;

/** A fitted map from signals to sparse codes, one in each row. */
public sealed interface SparseEncoder permits SubspaceTransform, OmpDictionary {
  int codeLength();

  FloatMatrix encode(FloatMatrix signals, ExecutionContext context);
}
