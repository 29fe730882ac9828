package org.kernelscope.classify;

import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;

/** A fitted classifier. It is thread-safe. */
public interface Classifier {
  /** Scores each row of {@code inputs} independently of the others, and does not modify it. */
  ClassScores computeScores(FloatMatrix inputs, ExecutionContext context);
}
