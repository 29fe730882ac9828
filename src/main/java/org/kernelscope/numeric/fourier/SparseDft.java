package org.kernelscope.numeric.fourier;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.DoubleArrayOps;
import org.kernelscope.numeric.stencil.Offset;

/**
 * The Fourier transform between a few offsets and a full grid. Not thread-safe.
 *
 * <p>A tap at (a, b) has the spectrum (cos aφ − i sin aφ) e^(−ibψ). Taps on the rows ±a share the
 * two real basis functions cos aφ and sin aφ, so a 5 × 5 kernel costs five multiply-adds per pixel.
 */
public final class SparseDft {
  private final Size2D grid;
  private final List<Offset> offsets;
  private final int rowLength;
  private final List<RowBasis> rowBases = new ArrayList<>();

  /** For each column b that has a tap, the rows e^(−ibψ) and −i e^(−ibψ). */
  private final double[] table;

  /** For each basis function, the row that it multiplies. */
  private final double[] amplitudes;

  private final int[] amplitudeStarts;
  private final int[] rowStarts;

  /** The basis functions' values, by row of the spectrum. */
  private final double[][] basisValues;

  private @Nullable SparseDft lagTransform;
  private int[] lagOfPair = {};

  /** The cosine or sine of one row offset, and the taps on that row. */
  private final class RowBasis {
    final int[] taps;
    final int[] tableStarts;
    final double[] signs;
    final double[] values;
    final double[] weighted;

    RowBasis(int row, boolean sine, List<Integer> columns) {
      taps =
          IntStream.range(0, offsets.size())
              .filter(t -> Math.abs(offsets.get(t).row()) == row)
              .toArray();
      tableStarts = new int[taps.length];
      signs = new double[taps.length];
      for (int i = 0; i < taps.length; i++) {
        Offset tap = offsets.get(taps[i]);
        tableStarts[i] = (2 * columns.indexOf(tap.column()) + (sine ? 1 : 0)) * rowLength;
        signs[i] = sine && tap.row() < 0 ? -1 : 1;
      }
      values = new double[HalfSpectrum.rowCount(grid)];
      weighted = new double[values.length];
      fillValues(row, sine);
    }

    private void fillValues(int row, boolean sine) {
      for (int v = 0; v < values.length; v++) {
        double angle = angle(row, v, grid.height());
        values[v] = sine ? Math.sin(angle) : Math.cos(angle);
        weighted[v] = values[v] * HalfSpectrum.getRowWeight(grid, v);
      }
    }
  }

  public SparseDft(Size2D grid, List<Offset> offsets) {
    this.grid = grid;
    this.offsets = offsets;
    rowLength = 2 * DoubleArrayOps.roundUpToLanes(grid.width());
    List<Integer> columns = offsets.stream().map(Offset::column).distinct().toList();
    table = new double[2 * columns.size() * rowLength];
    for (int b = 0; b < columns.size(); b++) {
      fillTable(2 * b * rowLength, columns.get(b));
    }
    for (int row : offsets.stream().mapToInt(tap -> Math.abs(tap.row())).distinct().toArray()) {
      rowBases.add(new RowBasis(row, false, columns));
      if (row > 0) {
        rowBases.add(new RowBasis(row, true, columns));
      }
    }
    amplitudes = new double[rowBases.size() * rowLength];
    amplitudeStarts = IntStream.range(0, rowBases.size()).map(j -> j * rowLength).toArray();
    rowStarts = IntStream.range(0, HalfSpectrum.rowCount(grid)).map(v -> v * rowLength).toArray();
    basisValues = new double[rowStarts.length][];
    Arrays.setAll(basisValues, this::collectBasisValues);
  }

  // The loops of the constructor have methods of their own: compiled as one method with the
  // streams around them, they occupy the JIT compiler while the vector loops wait.
  private void fillTable(int start, int column) {
    int paddedWidth = rowLength / 2;
    for (int u = 0; u < grid.width(); u++) {
      double angle = angle(column, u, grid.width());
      int index = start + u;
      table[index] = Math.cos(angle);
      table[index + paddedWidth] = -Math.sin(angle);
      table[index + 2 * paddedWidth] = table[index + paddedWidth];
      table[index + 3 * paddedWidth] = -table[index];
    }
  }

  private double[] collectBasisValues(int row) {
    double[] values = new double[rowBases.size()];
    for (int j = 0; j < values.length; j++) {
      values[j] = rowBases.get(j).values[row];
    }
    return values;
  }

  private static double angle(int offset, int frequency, int period) {
    return 2 * Math.PI * Math.floorMod((long) offset * frequency, period) / period;
  }

  /** Adds the spectrum of the kernel that has these weights at the offsets. */
  public HalfSpectrum addKernel(double[] weights, HalfSpectrum sum) {
    Arrays.fill(amplitudes, 0);
    for (int j = 0; j < rowBases.size(); j++) {
      RowBasis basis = rowBases.get(j);
      double[] signed = new double[basis.taps.length];
      Arrays.setAll(signed, i -> basis.signs[i] * weights[basis.taps[i]]);
      DoubleArrayOps.addShifted(
          table, 0, basis.tableStarts, signed, amplitudes, j * rowLength, rowLength);
    }
    for (int v = 0; v < rowStarts.length; v++) {
      DoubleArrayOps.addShifted(
          amplitudes, 0, amplitudeStarts, basisValues[v], sum.values, rowStarts[v], rowLength);
    }
    return sum;
  }

  /** The values at the offsets of the image that has this spectrum. */
  public double[] sample(HalfSpectrum spectrum) {
    return sample(spectrum, rowLength);
  }

  /** Reads the first {@code valueCount} values of each row: all of them, or the real parts. */
  private double[] sample(HalfSpectrum spectrum, int valueCount) {
    double[] samples = new double[offsets.size()];
    for (RowBasis basis : rowBases) {
      Arrays.fill(amplitudes, 0, valueCount, 0);
      DoubleArrayOps.addShifted(
          spectrum.values, 0, rowStarts, basis.weighted, amplitudes, 0, valueCount);
      double[] sums =
          DoubleArrayOps.correlate(amplitudes, 0, table, 0, basis.tableStarts, valueCount);
      for (int i = 0; i < sums.length; i++) {
        samples[basis.taps[i]] += basis.signs[i] * sums[i];
      }
    }
    return samples;
  }

  /** Row by row, the inner products between a image's shifts by the offsets, from its power. */
  public double[] computeGram(HalfSpectrum power) {
    if (lagTransform == null) {
      lagTransform = createLagTransform();
    }
    double[] correlations = lagTransform.sample(power, rowLength / 2);
    double[] gram = new double[lagOfPair.length];
    for (int i = 0; i < gram.length; i++) {
      gram[i] = correlations[lagOfPair[i]];
    }
    return gram;
  }

  private SparseDft createLagTransform() {
    int count = offsets.size();
    List<Offset> distinct = new ArrayList<>();
    Map<Offset, Integer> lagIndices = new HashMap<>();
    lagOfPair = new int[count * count];
    for (int i = 0; i < lagOfPair.length; i++) {
      Offset lag = offsets.get(i / count).plus(offsets.get(i % count).negated());
      if (lagIndices.putIfAbsent(lag, distinct.size()) == null) {
        lagIndices.put(lag.negated(), distinct.size());
        distinct.add(lag);
      }
      lagOfPair[i] = lagIndices.getOrDefault(lag, 0);
    }
    return new SparseDft(grid, distinct);
  }
}
