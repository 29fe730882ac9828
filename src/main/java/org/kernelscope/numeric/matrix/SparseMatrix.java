package org.kernelscope.numeric.matrix;

import static org.kernelscope.numeric.Processor.HAS_FMA;
import static org.kernelscope.numeric.matrix.VectorOps.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** A reusable sparse matrix with a bounded number of entries in each row (the ELLPACK format). */
public final class SparseMatrix {
  private static final int WIDTH = FLOATS.length();

  /** The result's columns that are accumulated in registers. */
  private static final int STRIP_WIDTH = 6 * WIDTH;

  private final int rowCapacity;
  private final int[] entryCounts;
  private final int[] columns;
  private final float[] values;

  /** Creates a zero matrix whose rows each hold at most {@code rowCapacity} entries. */
  public SparseMatrix(int rowCount, int rowCapacity) {
    this.rowCapacity = rowCapacity;
    entryCounts = new int[rowCount];
    columns = new int[rowCount * rowCapacity];
    values = new float[columns.length];
  }

  public void clear() {
    Arrays.fill(entryCounts, 0);
  }

  /** Appends an entry to a row that is not full. */
  public void add(int row, int column, float value) {
    int index = row * rowCapacity + entryCounts[row]++;
    columns[index] = column;
    values[index] = value;
  }

  /** Adds this matrix times {@code right} to {@code result}. Neither may be transposed. */
  public void addProductTo(FloatMatrix result, FloatMatrix right) {
    int column = 0;
    for (; column + STRIP_WIDTH <= right.columnCount(); column += STRIP_WIDTH) {
      for (int row = 0; row < entryCounts.length; row++) {
        addStrip(row, column, right, result.lines[row], result.starts[row] + column);
      }
    }
    for (; column < right.columnCount(); column++) {
      for (int row = 0; row < entryCounts.length; row++) {
        result.lines[row][result.starts[row] + column] += multiplyColumn(row, column, right);
      }
    }
  }

  private float multiplyColumn(int row, int column, FloatMatrix right) {
    float sum = 0;
    for (int i = row * rowCapacity; i < row * rowCapacity + entryCounts[row]; i++) {
      sum += values[i] * right.get(columns[i], column);
    }
    return sum;
  }

  private void addStrip(int row, int column, FloatMatrix right, float[] target, int offset) {
    var a = FloatVector.fromArray(FLOATS, target, offset);
    var b = FloatVector.fromArray(FLOATS, target, offset + WIDTH);
    var c = FloatVector.fromArray(FLOATS, target, offset + 2 * WIDTH);
    var d = FloatVector.fromArray(FLOATS, target, offset + 3 * WIDTH);
    var e = FloatVector.fromArray(FLOATS, target, offset + 4 * WIDTH);
    var f = FloatVector.fromArray(FLOATS, target, offset + 5 * WIDTH);
    int end = row * rowCapacity + entryCounts[row];
    for (int i = row * rowCapacity; i < end; i++) {
      float[] line = right.lines[columns[i]];
      int start = right.starts[columns[i]] + column;
      var x = FloatVector.broadcast(FLOATS, values[i]);
      var y = FloatVector.fromArray(FLOATS, line, start);
      a = HAS_FMA ? x.fma(y, a) : x.mul(y).add(a);
      y = FloatVector.fromArray(FLOATS, line, start + WIDTH);
      b = HAS_FMA ? x.fma(y, b) : x.mul(y).add(b);
      y = FloatVector.fromArray(FLOATS, line, start + 2 * WIDTH);
      c = HAS_FMA ? x.fma(y, c) : x.mul(y).add(c);
      y = FloatVector.fromArray(FLOATS, line, start + 3 * WIDTH);
      d = HAS_FMA ? x.fma(y, d) : x.mul(y).add(d);
      y = FloatVector.fromArray(FLOATS, line, start + 4 * WIDTH);
      e = HAS_FMA ? x.fma(y, e) : x.mul(y).add(e);
      y = FloatVector.fromArray(FLOATS, line, start + 5 * WIDTH);
      f = HAS_FMA ? x.fma(y, f) : x.mul(y).add(f);
    }
    a.intoArray(target, offset);
    b.intoArray(target, offset + WIDTH);
    c.intoArray(target, offset + 2 * WIDTH);
    d.intoArray(target, offset + 3 * WIDTH);
    e.intoArray(target, offset + 4 * WIDTH);
    f.intoArray(target, offset + 5 * WIDTH);
  }
}
