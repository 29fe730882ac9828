package org.kernelscope.tree;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.fourier.HalfSpectrum;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.DoubleArrayOps;

/** The immutable codes x of one image: for each leaf, the positions and values of its spikes. */
public final class SparseCodes {
  /** Up to this many spikes per leaf, adding shifted atoms is faster than two FFTs per leaf. */
  private static final int MAX_DIRECT_SPIKES = 32;

  private final Size2D grid;

  /** By leaf, the pixels that are not zero, counted row by row. */
  final int[][] pixels;

  final double[][] values;

  /** Codes of zeros. */
  public SparseCodes(Size2D grid, int leafCount) {
    this.grid = grid;
    pixels = new int[leafCount][0];
    values = new double[leafCount][0];
  }

  /** From one map for each leaf, row by row. */
  public static SparseCodes of(Size2D grid, float[][] maps) {
    var codes = new SparseCodes(grid, maps.length);
    int[] nonZeroIndices = new int[(int) grid.area()];
    for (int f = 0; f < maps.length; f++) {
      float[] map = maps[f];
      int count = 0;
      for (int i = 0; i < map.length; i++) {
        if (map[i] != 0) {
          nonZeroIndices[count] = i;
          count++;
        }
      }
      codes.pixels[f] = Arrays.copyOf(nonZeroIndices, count);
      codes.values[f] = Arrays.stream(codes.pixels[f]).mapToDouble(i -> map[i]).toArray();
    }
    return codes;
  }

  /** Undoes {@link #toTriples}. */
  public static SparseCodes ofTriples(Size2D grid, int leafCount, double[] triples) {
    var codes = new SparseCodes(grid, leafCount);
    for (int f = 0; f < leafCount; f++) {
      int leaf = f;
      int[] tripleIndices =
          IntStream.range(0, triples.length / 3).filter(i -> triples[3 * i] == leaf).toArray();
      codes.pixels[f] =
          Arrays.stream(tripleIndices)
              .map(i -> Objects.checkIndex((int) triples[3 * i + 1], (int) grid.area()))
              .toArray();
      codes.values[f] = Arrays.stream(tripleIndices).mapToDouble(i -> triples[3 * i + 2]).toArray();
    }
    return codes;
  }

  /** The leaf, the pixel and the value of each spike in turn. */
  public double[] toTriples() {
    return IntStream.range(0, leafCount())
        .boxed()
        .flatMapToDouble(f ->
            IntStream.range(0, pixels[f].length)
                .boxed()
                .flatMapToDouble(i -> DoubleStream.of(f, pixels[f][i], values[f][i])))
        .toArray();
  }

  /** For each leaf, spikes of ±1 at distinct pixels, of which there must be enough. */
  public static SparseCodes random(
      Size2D grid, int leafCount, int spikeCount, RandomGenerator random) {
    var codes = new SparseCodes(grid, leafCount);
    for (int f = 0; f < leafCount; f++) {
      codes.pixels[f] =
          IntStream.generate(() -> random.nextInt((int) grid.area()))
              .distinct()
              .limit(spikeCount)
              .sorted()
              .toArray();
      codes.values[f] = new double[spikeCount];
      Arrays.setAll(codes.values[f], _ -> random.nextBoolean() ? 1 : -1);
    }
    return codes;
  }

  public Size2D grid() {
    return grid;
  }

  public int leafCount() {
    return pixels.length;
  }

  /** The spikes of all leaves. */
  public int nonZeroCount() {
    return Arrays.stream(pixels).mapToInt(leaf -> leaf.length).sum();
  }

  /** ‖x‖₂² of one leaf. */
  public double energy(int leaf) {
    return DoubleArrayOps.dot(values[leaf], values[leaf]);
  }

  /** ‖x‖₁ of one leaf. */
  public double l1Norm(int leaf) {
    return Arrays.stream(values[leaf]).map(Math::abs).sum();
  }

  /** Each leaf's spikes times its own factor. */
  public SparseCodes times(double[] factors) {
    var scaled = new SparseCodes(grid, leafCount());
    Arrays.setAll(scaled.pixels, f -> pixels[f]);
    Arrays.setAll(scaled.values, f -> DoubleArrayOps.scaled(factors[f], values[f]));
    return scaled;
  }

  public CenteredGrid toGrid(int leaf) {
    return maxPool(leaf, 1);
  }

  /**
   * Downsamples one leaf's codes, keeping the value of largest magnitude in each square of {@code
   * poolSize}.
   */
  public CenteredGrid maxPool(int leaf, int poolSize) {
    var pooledSize =
        new Size2D(Math.ceilDiv(grid.height(), poolSize), Math.ceilDiv(grid.width(), poolSize));
    double[] map = new double[(int) pooledSize.area()];
    for (int i = 0; i < pixels[leaf].length; i++) {
      int index =
          pixels[leaf][i] / grid.width() / poolSize * pooledSize.width()
              + pixels[leaf][i] % grid.width() / poolSize;
      map[index] = Math.abs(values[leaf][i]) > Math.abs(map[index]) ? values[leaf][i] : map[index];
    }
    return CenteredGrid.wrap(pooledSize, map);
  }

  /** One map for each leaf, row by row. */
  public float[][] toFloats() {
    float[][] maps = new float[leafCount()][(int) grid.area()];
    for (int f = 0; f < maps.length; f++) {
      for (int i = 0; i < pixels[f].length; i++) {
        maps[f][pixels[f][i]] = (float) values[f][i];
      }
    }
    return maps;
  }

  /** Σ x ∗ atom, for atoms of any size. */
  public CenteredGrid synthesize(List<CenteredGrid> atoms) {
    if (nonZeroCount() <= MAX_DIRECT_SPIKES * leafCount()) {
      double[] image = new double[(int) grid.area()];
      double[] shifted = new double[image.length];
      for (int f = 0; f < leafCount(); f++) {
        CenteredGrid atom = atoms.get(f).wrapped(grid);
        for (int i = 0; i < pixels[f].length; i++) {
          copyShiftedAtom(atom, pixels[f][i], shifted);
          DoubleArrayOps.add(values[f][i], shifted, image);
        }
      }
      return CenteredGrid.wrap(grid, image);
    }
    var sum = new HalfSpectrum(grid);
    for (int f = 0; f < leafCount(); f++) {
      sum.addProduct(HalfSpectrum.of(toGrid(f)), HalfSpectrum.of(atoms.get(f).wrapped(grid)));
    }
    return sum.toGrid();
  }

  private void copyShiftedAtom(CenteredGrid atom, int pixel, double[] shifted) {
    for (int r = 0; r < grid.height(); r++) {
      atom.copyPeriodicRow(
          r - pixel / grid.width(),
          -(pixel % grid.width()),
          shifted,
          r * grid.width(),
          grid.width());
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof SparseCodes codes
        && Arrays.deepEquals(pixels, codes.pixels)
        && Arrays.deepEquals(values, codes.values);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(values);
  }
}
