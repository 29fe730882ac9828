package org.kernelscope.classify.linear;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.classify.Classifier;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * The Euclidean nearest neighbour. The similarity of an input x to a training row t is x·t − ½‖t‖²,
 * which is −½‖x − t‖² up to a constant. A class's score is that of its most similar row.
 */
public final class NearestNeighborClassifier implements Classifier {
  /** Bounds the memory of the inner products. */
  static final int BATCH_SIZE = 768;

  private final Optional<TrainingRows> trainingRows;
  private final float[] squaredNorms;
  private final List<Integer> classes;
  private final int[] classColumns;

  /** The training samples after {@code scaler}, which is applied to each input too. */
  public record TrainingRows(FeatureScaler scaler, FloatMatrix rows) {}

  /** Without {@code trainingRows}, each input is its inner products with the training samples. */
  NearestNeighborClassifier(
      Optional<TrainingRows> trainingRows, float[] squaredNorms, int[] labels) {
    this.trainingRows = trainingRows;
    this.squaredNorms = squaredNorms;
    classes = ClassScores.listClasses(labels);
    classColumns = IntStream.of(labels).map(c -> Collections.binarySearch(classes, c)).toArray();
  }

  /** Creates the classifier of feature vectors. {@code labels} has the class of each row. */
  public static NearestNeighborClassifier of(
      TrainingRows training, int[] labels, ExecutionContext context) {
    FloatMatrix rows = training.rows();
    float[] squaredNorms = new float[rows.rowCount()];
    context.forEach(
        squaredNorms.length, r -> squaredNorms[r] = VectorOps.dot(rows.row(r), rows.row(r)));
    return new NearestNeighborClassifier(Optional.of(training), squaredNorms, labels);
  }

  /** Returns the training samples, unless the inputs are inner products. */
  public Optional<TrainingRows> findTrainingRows() {
    return trainingRows;
  }

  /** Returns the column of the scores to which each training row belongs. */
  public int[] getClassColumns() {
    return classColumns.clone();
  }

  @Override
  public ClassScores computeScores(FloatMatrix inputs, ExecutionContext context) {
    FloatMatrix scores = FloatMatrix.zeros(inputs.rowCount(), classes.size());
    forEachInput(
        inputs,
        context,
        (similarities, input) -> {
          float[] row = scores.row(input);
          Arrays.fill(row, Float.NEGATIVE_INFINITY);
          for (int i = 0; i < similarities.length; i++) {
            if (similarities[i] > row[classColumns[i]]) {
              row[classColumns[i]] = similarities[i];
            }
          }
        });
    return new ClassScores(classes, scores);
  }

  /** Returns the indices of at most {@code count} training rows for each input, nearest first. */
  public int[][] findNearest(FloatMatrix inputs, int count, ExecutionContext context) {
    int[][] nearest = new int[inputs.rowCount()][Math.min(count, squaredNorms.length)];
    forEachInput(
        inputs,
        context,
        (similarities, input) -> {
          for (int rank = 0; rank < nearest[input].length; rank++) {
            nearest[input][rank] = VectorOps.argmax(similarities);
            similarities[nearest[input][rank]] = Float.NEGATIVE_INFINITY;
          }
        });
    return nearest;
  }

  private void forEachInput(
      FloatMatrix inputs, ExecutionContext context, ObjIntConsumer<float[]> consumer) {
    for (int start = 0; start < inputs.rowCount(); start += BATCH_SIZE) {
      int[] batch =
          IntStream.range(start, Math.min(inputs.rowCount(), start + BATCH_SIZE)).toArray();
      FloatMatrix selected = inputs.select(batch);
      FloatMatrix products =
          trainingRows
              .map(training ->
                  training.scaler().transform(selected).times(training.rows().transpose(), context))
              .orElseGet(selected::copy);
      context.forEach(
          batch.length,
          i -> {
            VectorOps.add(-0.5f, squaredNorms, products.row(i));
            consumer.accept(products.row(i), batch[i]);
          });
    }
  }
}
