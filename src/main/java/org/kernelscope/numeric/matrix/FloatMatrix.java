package org.kernelscope.numeric.matrix;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;

/**
 * A mutable float matrix, or a view of one. It is stored as lines, each a range of some array,
 * which are its rows or, if transposed, its columns. Views share memory, so selecting rows, a block
 * or the overlapping windows of an image copies no values.
 */
public final class FloatMatrix {
  final float[][] lines;
  final int[] starts;
  final boolean transposed;
  private final int length;

  private FloatMatrix(float[][] lines, int[] starts, int length, boolean transposed) {
    this.lines = lines;
    this.starts = starts;
    this.length = length;
    this.transposed = transposed;
  }

  public static FloatMatrix zeros(int rowCount, int columnCount) {
    return ofRows(columnCount, new float[rowCount][columnCount]);
  }

  /** Wraps the arrays without copying them. */
  public static FloatMatrix ofRows(int columnCount, float[]... rows) {
    return new FloatMatrix(rows, new int[rows.length], columnCount, false);
  }

  /**
   * One row per image, with the mean subtracted and divided by the standard deviation if that is
   * non-zero.
   */
  public static FloatMatrix of(ImageStack images, ImageStatistics statistics) {
    double inverseScale =
        statistics.standardDeviation() > 0 ? 1 / statistics.standardDeviation() : 1;
    float[][] rows = new float[images.count()][];
    for (int r = 0; r < rows.length; r++) {
      float[] row = images.copyImage(r);
      for (int i = 0; i < row.length; i++) {
        row[i] = (float) ((row[i] - statistics.mean()) * inverseScale);
      }
      rows[r] = row;
    }
    return ofRows(rows[0].length, rows);
  }

  /** Rows that start at the given indices of one array. They may overlap. */
  public static FloatMatrix windows(float[] values, int[] starts, int columnCount) {
    float[][] lines = new float[starts.length][];
    Arrays.fill(lines, values);
    return new FloatMatrix(lines, starts, columnCount, false);
  }

  /** Wraps a row-major array. */
  public static FloatMatrix wrap(float[] values, int columnCount) {
    int[] starts = new int[values.length / columnCount];
    Arrays.setAll(starts, row -> row * columnCount);
    return windows(values, starts, columnCount);
  }

  public int rowCount() {
    return transposed ? length : lines.length;
  }

  public int columnCount() {
    return transposed ? lines.length : length;
  }

  public float get(int row, int column) {
    return transposed ? lines[column][starts[column] + row] : lines[row][starts[row] + column];
  }

  /** The row's backing array. Requires a matrix whose rows are entire arrays. */
  public float[] row(int row) {
    if (transposed || lines[row].length != length) {
      throw new IllegalStateException(
          "row() requires a non-transposed matrix whose rows are entire arrays");
    }
    return lines[row];
  }

  public FloatMatrix transpose() {
    return new FloatMatrix(lines, starts, length, !transposed);
  }

  /** A view of the given rows, in the given order. */
  public FloatMatrix select(int... rows) {
    return ofRows(length, Arrays.stream(rows).mapToObj(this::row).toArray(float[][]::new));
  }

  /** A view of a rectangle. */
  public FloatMatrix block(int top, int left, int rowCount, int columnCount) {
    if (transposed) {
      return transpose().block(left, top, columnCount, rowCount).transpose();
    }
    int[] blockStarts = new int[rowCount];
    Arrays.setAll(blockStarts, row -> starts[top + row] + left);
    return new FloatMatrix(
        Arrays.copyOfRange(lines, top, top + rowCount), blockStarts, columnCount, false);
  }

  /** A deep copy whose rows are entire arrays. */
  public FloatMatrix copy() {
    FloatMatrix copy = zeros(rowCount(), columnCount());
    for (int row = 0; row < copy.rowCount(); row++) {
      if (transposed) {
        for (int column = 0; column < lines.length; column++) {
          copy.lines[row][column] = get(row, column);
        }
      } else {
        System.arraycopy(lines[row], starts[row], copy.lines[row], 0, length);
      }
    }
    return copy;
  }

  /** The mean of the rows, which is summed in double. */
  public float[] meanRow() {
    double[] sums = new double[length];
    for (int r = 0; r < lines.length; r++) {
      float[] row = row(r);
      for (int c = 0; c < length; c++) {
        sums[c] += row[c];
      }
    }
    float[] mean = new float[length];
    for (int c = 0; c < length; c++) {
      mean[c] = (float) (sums[c] / lines.length);
    }
    return mean;
  }

  /** Adds {@code factor} times {@code values} to every row. */
  public void addToRows(float factor, float[] values) {
    for (int row = 0; row < lines.length; row++) {
      VectorOps.add(factor, values, row(row));
    }
  }

  /** The sum of the products of matching entries. */
  public double dot(FloatMatrix other) {
    return IntStream.range(0, rowCount())
        .mapToDouble(r -> VectorOps.dot(row(r), other.row(r)))
        .sum();
  }

  /** The mean of the rows' squared Euclidean norms. */
  public double meanSquaredRowNorm() {
    return dot(this) / rowCount();
  }

  public FloatMatrix times(FloatMatrix right, ExecutionContext context) {
    FloatMatrix product = zeros(rowCount(), right.columnCount());
    product.addProduct(1, this, right, context);
    return product;
  }

  /** Adds {@code factor · left · right}. The result does not depend on the number of threads. */
  public void addProduct(
      float factor, FloatMatrix left, FloatMatrix right, ExecutionContext context) {
    new Gemm(factor, left, right, this, false).run(context);
  }

  /** This matrix times its transpose, for half the work of a general product. */
  public FloatMatrix gram(ExecutionContext context) {
    FloatMatrix gram = zeros(rowCount(), rowCount());
    new Gemm(1, this, transpose(), gram, true).run(context);
    context.forEachRange(
        rowCount(),
        16,
        (from, to) -> {
          for (int column = from; column < gram.length; column++) {
            for (int row = from; row < Math.min(to, column); row++) {
              gram.lines[row][column] = gram.lines[column][row];
            }
          }
        });
    return gram;
  }
}
