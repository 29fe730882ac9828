package org.kernelscope.classify.linear;

import java.util.List;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;

/** One-vs-rest hinge-loss SVMs with unpenalised biases. */
final class SupportVectorMachines {
  private SupportVectorMachines() {}

  /** Returns a classifier whose inputs are inner products with the training samples. */
  static LinearClassifier fitDual(
      FloatMatrix gram, int[] labels, float penalty, ExecutionContext context) {
    List<Integer> classes = ClassScores.listClasses(labels);
    FloatMatrix signs = createSigns(classes, labels);
    float[] diagonal = getDiagonal(gram);
    float[][] duals = new float[classes.size()][labels.length];
    float[] biases = new float[classes.size()];
    // A single class has no negative samples, and its score stays zero.
    context.forEach(
        classes.size() == 1 ? 0 : classes.size(),
        c -> {
          var solver = new SmoSvmSolver(gram, diagonal, signs.row(c), penalty);
          biases[c] = solver.solve(context.cancellation());
          duals[c] = solver.getDuals();
        });
    return new LinearClassifier(
        classes, FloatMatrix.ofRows(labels.length, duals).transpose().copy(), biases);
  }

  /** Returns the targets ±1, with a row for each class and a column for each sample. */
  static FloatMatrix createSigns(List<Integer> classes, int[] labels) {
    FloatMatrix signs = FloatMatrix.zeros(classes.size(), labels.length);
    for (int c = 0; c < classes.size(); c++) {
      for (int i = 0; i < labels.length; i++) {
        signs.row(c)[i] = labels[i] == classes.get(c) ? 1 : -1;
      }
    }
    return signs;
  }

  static float[] getDiagonal(FloatMatrix gram) {
    float[] diagonal = new float[gram.rowCount()];
    for (int i = 0; i < diagonal.length; i++) {
      diagonal[i] = gram.get(i, i);
    }
    return diagonal;
  }
}
