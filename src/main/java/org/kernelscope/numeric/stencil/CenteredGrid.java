package org.kernelscope.numeric.stencil;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.ImageStack;

/** An immutable grid of doubles whose origin is its centre, (height / 2, width / 2). */
public final class CenteredGrid {
  private final Size2D extent;
  private final double[] values;
  private final double energy;

  /** A value at each offset from the origin. */
  @FunctionalInterface
  public interface GridFunction {
    double get(int row, int column);
  }

  private CenteredGrid(Size2D extent, double[] values) {
    this.extent = extent;
    this.values = values;
    energy = DoubleArrayOps.dot(values, values);
  }

  /** Wraps row-major values without copying them. */
  public static CenteredGrid wrap(Size2D extent, double[] values) {
    if (values.length != extent.area()) {
      throw new IllegalArgumentException(values.length + " values do not fill " + extent);
    }
    return new CenteredGrid(extent, values);
  }

  public static CenteredGrid of(Size2D extent, float[] values) {
    double[] doubles = new double[values.length];
    Arrays.setAll(doubles, i -> values[i]);
    return wrap(extent, doubles);
  }

  public static CenteredGrid of(Size2D extent, GridFunction function) {
    double[] values = new double[(int) extent.area()];
    int width = extent.width();
    for (int r = 0; r < extent.height(); r++) {
      for (int c = 0; c < width; c++) {
        values[r * width + c] = function.get(r - extent.height() / 2, c - width / 2);
      }
    }
    return new CenteredGrid(extent, values);
  }

  /** Grids of one extent, in single precision. */
  public static ImageStack toImageStack(List<CenteredGrid> grids) {
    return ImageStack.wrap(
        grids.getFirst().extent,
        1,
        grids.stream().map(CenteredGrid::toFloats).toArray(float[][]::new));
  }

  /** Concatenates the row-major values of grids of one extent. */
  public static double[] concatenate(List<CenteredGrid> grids) {
    int area = grids.isEmpty() ? 0 : grids.getFirst().values.length;
    double[] values = new double[Math.multiplyExact(area, grids.size())];
    for (int i = 0; i < grids.size(); i++) {
      System.arraycopy(grids.get(i).values, 0, values, i * area, area);
    }
    return values;
  }

  /** Undoes {@link #concatenate}. */
  public static List<CenteredGrid> split(Size2D extent, double[] values) {
    int area = (int) extent.area();
    return IntStream.range(0, values.length / area)
        .mapToObj(i -> wrap(extent, Arrays.copyOfRange(values, i * area, (i + 1) * area)))
        .toList();
  }

  public Size2D extent() {
    return extent;
  }

  /** The value at an offset from the origin, which is zero beyond the edge. */
  public double get(int row, int column) {
    int r = row + extent.height() / 2;
    int c = column + extent.width() / 2;
    boolean inside = r >= 0 && r < extent.height() && c >= 0 && c < extent.width();
    return inside ? values[r * extent.width() + c] : 0;
  }

  /** The value at an offset from the origin, in the periodic extension. */
  public double getPeriodic(int row, int column) {
    return values[
        toPeriodicIndex(row, extent.height()) * extent.width()
            + toPeriodicIndex(column, extent.width())];
  }

  private static int toPeriodicIndex(int offset, int period) {
    int index = offset + period / 2;
    return index >= 0 && index < period ? index : Math.floorMod(index, period);
  }

  /** Copies {@code length} values of the periodic extension, from an offset along its row. */
  public void copyPeriodicRow(int row, int column, double[] out, int outOffset, int length) {
    int rowStart = toPeriodicIndex(row, extent.height()) * extent.width();
    int copied = 0;
    while (copied < length) {
      int start = toPeriodicIndex(column + copied, extent.width());
      int count = Math.min(length - copied, extent.width() - start);
      System.arraycopy(values, rowStart + start, out, outOffset + copied, count);
      copied += count;
    }
  }

  /** The sum of the squares. */
  public double energy() {
    return energy;
  }

  public double norm() {
    return Math.sqrt(energy);
  }

  /** The largest magnitude. */
  public double maxAbs() {
    double peak = 0;
    for (double value : values) {
      peak = Math.max(peak, Math.abs(value));
    }
    return peak;
  }

  /** The inner product with a grid that is at least as large, origin on origin. */
  public double dot(CenteredGrid larger) {
    int width = extent.width();
    int top = larger.extent.height() / 2 - extent.height() / 2;
    int left = larger.extent.width() / 2 - width / 2;
    double sum = 0;
    for (int r = 0; r < extent.height(); r++) {
      sum +=
          DoubleArrayOps.dot(
              values, r * width, larger.values, (top + r) * larger.extent.width() + left, width);
    }
    return sum;
  }

  public CenteredGrid times(double factor) {
    return new CenteredGrid(extent, DoubleArrayOps.scaled(factor, values));
  }

  /** Scaled so that its largest magnitude is 1, unless it is all zeros. */
  public CenteredGrid normalized() {
    double peak = maxAbs();
    return peak > 0 ? times(1 / peak) : this;
  }

  /** This plus {@code factor} times a grid of the same extent. */
  public CenteredGrid plus(double factor, CenteredGrid other) {
    double[] sum = toArray();
    DoubleArrayOps.add(factor, other.values, sum);
    return new CenteredGrid(extent, sum);
  }

  /** Cut down, or padded with zeros, about the origin. */
  public CenteredGrid cropped(Size2D window) {
    if (window.equals(extent)) {
      return this;
    }
    double[] cropped = new double[(int) window.area()];
    int height = Math.min(window.height(), extent.height());
    int width = Math.min(window.width(), extent.width());
    for (int r = -(height / 2); r < (height + 1) / 2; r++) {
      int start = (r + window.height() / 2) * window.width() + window.width() / 2 - width / 2;
      copyPeriodicRow(r, -(width / 2), cropped, start, width);
    }
    return new CenteredGrid(window, cropped);
  }

  /**
   * Periodises the values onto {@code grid}: values beyond one edge are added at the opposite edge.
   */
  public CenteredGrid wrapped(Size2D grid) {
    if (extent.fitsIn(grid)) {
      return cropped(grid);
    }
    double[] sums = new double[(int) grid.area()];
    int[] columns = new int[extent.width()];
    Arrays.setAll(
        columns, c -> Math.floorMod(c - extent.width() / 2 + grid.width() / 2, grid.width()));
    for (int r = 0; r < extent.height(); r++) {
      int row = Math.floorMod(r - extent.height() / 2 + grid.height() / 2, grid.height());
      for (int c = 0; c < columns.length; c++) {
        sums[row * grid.width() + columns[c]] += values[r * columns.length + c];
      }
    }
    return new CenteredGrid(grid, sums);
  }

  /**
   * The smallest r for which the square from −r to r contains {@code energyFraction} of the energy.
   */
  public int computeEnergyRadius(double energyFraction) {
    double[] ringEnergies = new double[Math.max(extent.height(), extent.width()) / 2 + 1];
    for (int r = 0; r < extent.height(); r++) {
      for (int c = 0; c < extent.width(); c++) {
        double value = values[r * extent.width() + c];
        ringEnergies[
                Math.max(Math.abs(r - extent.height() / 2), Math.abs(c - extent.width() / 2))] +=
            value * value;
      }
    }
    int radius = 0;
    double enclosedEnergy = ringEnergies[0];
    while (enclosedEnergy < energyFraction * energy && radius < ringEnergies.length - 1) {
      radius++;
      enclosedEnergy += ringEnergies[radius];
    }
    return radius;
  }

  /** Row by row. */
  public double[] toArray() {
    return values.clone();
  }

  /** Row by row. */
  public float[] toFloats() {
    float[] floats = new float[values.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof CenteredGrid grid
        && extent.equals(grid.extent)
        && Arrays.equals(values, grid.values);
  }

  @Override
  public int hashCode() {
    return Double.hashCode(values[values.length / 2]);
  }
}
