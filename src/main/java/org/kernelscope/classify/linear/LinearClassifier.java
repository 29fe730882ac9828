package org.kernelscope.classify.linear;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.classify.Classifier;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.PackedMatrix;

/** A fitted ridge classifier or SVM: scores = inputs · weights + biases, with scaling folded in. */
public final class LinearClassifier implements Classifier {
  private final List<Integer> classes;
  private final FloatMatrix weights;
  private final float[] biases;

  /** Packed on first use, since the solvers still adjust the weights of a new instance. */
  private volatile @Nullable PackedMatrix packedWeights;

  public LinearClassifier(List<Integer> classes, FloatMatrix weights, float[] biases) {
    this.classes = classes;
    this.weights = weights;
    this.biases = biases;
  }

  @Override
  public ClassScores computeScores(FloatMatrix inputs, ExecutionContext context) {
    PackedMatrix packed = packedWeights;
    if (packed == null) {
      packed = new PackedMatrix(weights);
      packedWeights = packed;
    }
    FloatMatrix scores = packed.multiplyLeft(inputs, context);
    scores.addToRows(1, biases);
    return new ClassScores(classes, scores);
  }

  List<Integer> classes() {
    return classes;
  }

  /** A row for each input and a column for each class. */
  public FloatMatrix weights() {
    return weights;
  }

  public float[] biases() {
    return biases.clone();
  }

  LinearClassifier withWeights(FloatMatrix newWeights) {
    return new LinearClassifier(classes, newWeights, biases);
  }
}
