package org.kernelscope.transform.stack;

import static org.kernelscope.numeric.BatchConvolution.LANES;
import static org.kernelscope.numeric.Processor.HAS_FMA;
import static org.kernelscope.numeric.matrix.VectorOps.FLOATS;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import org.kernelscope.numeric.Region;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * Computes a {@link Pooling} for one batch. It keeps only the rows of blocks that an unfinished
 * cell needs, so its working memory does not grow with the images' height.
 */
final class PoolingAccumulator implements ResponseAccumulator {
  private final Pooling pooling;
  private final int kernelCount;
  private final float[][] vectors;
  private final int vectorOffset;
  private final boolean normalizes;

  /** The squared length of each image's output so far. */
  private final double[] squaredNorms = new double[LANES];

  /** A cell's maps, in (map, lane) order, which is also the layout of a block. */
  private final float[] cell;

  /** The sums of the block rows from {@link #finishedCellRowCount} on. */
  private final List<float[][]> blockRows = new ArrayList<>();

  private final Deque<float[][]> reusableBlockRows = new ArrayDeque<>();

  /** The factors of the responses of a region's row, in (pixel, lane) order. */
  private float[] factors = {};

  /** The sum of the squared outputs of the current row of cells, for each lane. */
  private final float[] rowSquares = new float[LANES];

  private int finishedCellRowCount;

  PoolingAccumulator(Pooling pooling, float[][] vectors, int vectorOffset, boolean normalizes) {
    this.pooling = pooling;
    kernelCount = pooling.kernelCount();
    cell = new float[pooling.mapCount() * LANES];
    this.vectors = vectors;
    this.vectorOffset = vectorOffset;
    this.normalizes = normalizes;
  }

  @Override
  public void addRegion(Region region, float[] responses) {
    PoolingAxis rows = pooling.rows();
    boolean endsRows = region.left() + region.extent().width() == pooling.columns().length();
    for (int y = 0; y < region.extent().height(); y++) {
      int row = region.top() + y;
      if (rows.getBlock(row) < rows.blockCount()) {
        addRow(region, y, responses, getBlockRow(rows.getBlock(row)));
      }
      if (endsRows) {
        int blockRowCount = row + 1 == rows.length() ? rows.blockCount() : rows.getBlock(row + 1);
        while (finishedCellRowCount + rows.blocksPerCell() <= blockRowCount) {
          finishCellRow();
        }
      }
    }
  }

  @Override
  public void finish(float weight) {
    int end = vectorOffset + (int) pooling.outputSize().area() * pooling.mapCount();
    for (int lane = 0; lane < vectors.length; lane++) {
      double norm = normalizes && squaredNorms[lane] > 0 ? Math.sqrt(squaredNorms[lane]) : 1;
      VectorOps.scale((float) (weight / norm), vectors[lane], vectorOffset, end);
    }
  }

  private float[][] getBlockRow(int index) {
    while (finishedCellRowCount + blockRows.size() <= index) {
      if (reusableBlockRows.isEmpty()) {
        blockRows.add(new float[pooling.columns().blockCount()][cell.length]);
      } else {
        blockRows.add(reusableBlockRows.pop());
        for (float[] block : blockRows.getLast()) {
          Arrays.fill(block, 0);
        }
      }
    }
    return blockRows.get(index - finishedCellRowCount);
  }

  private void addRow(Region region, int y, float[] responses, float[][] blocks) {
    PoolingAxis columns = pooling.columns();
    int width = region.extent().width();
    int pixelStride = kernelCount * LANES;
    int rowStart = y * width * pixelStride;
    computeFactors(responses, rowStart, width);
    int rowOccurrences = pooling.rows().countOccurrences(region.top() + y);
    int x = 0;
    for (int block = columns.getBlock(region.left()); x < width && block < blocks.length; block++) {
      int end = Math.min(width, columns.getCellStart(block + 1) - region.left());
      while (x < end) {
        // Two pixels of a block at a time, which halves the loads and stores of its sums.
        int next = Math.min(x + 1, end - 1);
        float weight = rowOccurrences * columns.countOccurrences(region.left() + x);
        float nextWeight =
            next == x ? 0 : rowOccurrences * columns.countOccurrences(region.left() + next);
        for (int lane = 0; lane < vectors.length; lane += FLOATS.length()) {
          addCodes(responses, rowStart + lane, x, weight, next, nextWeight, blocks[block], lane);
        }
        x = next + 1;
      }
    }
  }

  private void computeFactors(float[] responses, int rowStart, int width) {
    if (factors.length < width * LANES) {
      factors = new float[width * LANES];
      Arrays.fill(factors, 1);
    }
    if (pooling.normalization().isPresent()) {
      Pooling.PixelNormalization normalization = pooling.normalization().get();
      for (int x = 0; x < width; x += 2) {
        for (int lane = 0; lane < vectors.length; lane += FLOATS.length()) {
          computeFactorPair(
              responses, rowStart, x, Math.min(x + 1, width - 1), lane, normalization);
        }
      }
    }
  }

  private void computeFactorPair(
      float[] responses,
      int rowStart,
      int pixelA,
      int pixelB,
      int lane,
      Pooling.PixelNormalization normalization) {
    int startA = rowStart + pixelA * kernelCount * LANES + lane;
    int startB = rowStart + pixelB * kernelCount * LANES + lane;
    FloatVector squaresA = FloatVector.zero(FLOATS);
    FloatVector squaresB = squaresA;
    for (int i = 0; i < kernelCount * LANES; i += LANES) {
      FloatVector a = FloatVector.fromArray(FLOATS, responses, startA + i);
      FloatVector b = FloatVector.fromArray(FLOATS, responses, startB + i);
      squaresA = HAS_FMA ? a.fma(a, squaresA) : a.mul(a).add(squaresA);
      squaresB = HAS_FMA ? b.fma(b, squaresB) : b.mul(b).add(squaresB);
    }
    FloatVector gain = FloatVector.broadcast(FLOATS, normalization.gain());
    FloatVector normA = squaresA.sqrt();
    FloatVector normB = squaresB.sqrt();
    gain.div(normA.add(normalization.epsilon()))
        .blend(0f, normA.lt(Pooling.PixelNormalization.MIN_NORM))
        .intoArray(factors, pixelA * LANES + lane);
    gain.div(normB.add(normalization.epsilon()))
        .blend(0f, normB.lt(Pooling.PixelNormalization.MIN_NORM))
        .intoArray(factors, pixelB * LANES + lane);
  }

  /** Uses max(0, v) = |v/2| + v/2, which is faster than max. */
  private void addCodes(
      float[] responses,
      int start,
      int pixelA,
      float weightA,
      int pixelB,
      float weightB,
      float[] block,
      int lane) {
    int negativeOffset = kernelCount * LANES;
    int startA = start + pixelA * negativeOffset;
    int startB = start + pixelB * negativeOffset;
    FloatVector factorA =
        FloatVector.fromArray(FLOATS, factors, pixelA * LANES + lane).mul(0.5f * weightA);
    FloatVector factorB =
        FloatVector.fromArray(FLOATS, factors, pixelB * LANES + lane).mul(0.5f * weightB);
    FloatVector shiftA = FloatVector.broadcast(FLOATS, -0.5f * weightA * pooling.beta());
    FloatVector shiftB = FloatVector.broadcast(FLOATS, -0.5f * weightB * pooling.beta());
    for (int i = 0; i < negativeOffset; i += LANES) {
      FloatVector a = FloatVector.fromArray(FLOATS, responses, startA + i).mul(factorA);
      FloatVector b = FloatVector.fromArray(FLOATS, responses, startB + i).mul(factorB);
      FloatVector u = shiftA.add(a);
      FloatVector v = shiftB.add(b);
      u.abs()
          .add(u)
          .add(v.abs().add(v))
          .add(FloatVector.fromArray(FLOATS, block, lane + i))
          .intoArray(block, lane + i);
      u = shiftA.sub(a);
      v = shiftB.sub(b);
      u.abs()
          .add(u)
          .add(v.abs().add(v))
          .add(FloatVector.fromArray(FLOATS, block, negativeOffset + lane + i))
          .intoArray(block, negativeOffset + lane + i);
    }
  }

  /** If a cell spans one block on an axis, that block counts twice, which leaves the mean as is. */
  private void finishCellRow() {
    float[][] upper = blockRows.getFirst();
    float[][] lower = blockRows.get(pooling.rows().blocksPerCell() - 1);
    int cellCount = pooling.columns().cellCount();
    for (int column = 0; column < cellCount; column++) {
      int right = column + pooling.columns().blocksPerCell() - 1;
      for (int lane = 0; lane < vectors.length; lane += FLOATS.length()) {
        computeCell(upper[column], upper[right], lower[column], lower[right], lane);
      }
      int offset = vectorOffset + (finishedCellRowCount * cellCount + column) * pooling.mapCount();
      for (int lane = 0; lane < vectors.length; lane += 4) {
        copyLanes(lane, offset);
      }
    }
    for (int lane = 0; lane < LANES; lane++) {
      squaredNorms[lane] += rowSquares[lane];
      rowSquares[lane] = 0;
    }
    reusableBlockRows.push(blockRows.removeFirst());
    finishedCellRowCount++;
  }

  private void computeCell(float[] a, float[] b, float[] c, float[] d, int lane) {
    FloatVector sum = FloatVector.zero(FLOATS);
    for (int i = lane; i < cell.length; i += LANES) {
      FloatVector total =
          FloatVector.fromArray(FLOATS, a, i)
              .add(FloatVector.fromArray(FLOATS, b, i))
              .add(FloatVector.fromArray(FLOATS, c, i))
              .add(FloatVector.fromArray(FLOATS, d, i));
      total.intoArray(cell, i);
      sum = sum.add(total);
    }
    float weight = 0.25f / pooling.rows().stride() / pooling.columns().stride();
    FloatVector factor = FloatVector.broadcast(FLOATS, weight);
    if (pooling.cellEpsilon().isPresent()) {
      factor = factor.div(sum.mul(weight).add(pooling.cellEpsilon().get()));
    }
    FloatVector.fromArray(FLOATS, rowSquares, lane)
        .add(sum.mul(factor))
        .intoArray(rowSquares, lane);
    for (int i = lane; i < cell.length; i += LANES) {
      FloatVector.fromArray(FLOATS, cell, i).mul(factor).sqrt().intoArray(cell, i);
    }
  }

  /**
   * Copies four lanes. Those beyond the last image go first, so that its own lane overwrites them.
   */
  private void copyLanes(int lane, int offset) {
    int last = vectors.length - 1;
    float[] a = vectors[lane];
    float[] b = vectors[Math.min(lane + 1, last)];
    float[] c = vectors[Math.min(lane + 2, last)];
    float[] d = vectors[Math.min(lane + 3, last)];
    for (int map = 0; map < 2 * kernelCount; map++) {
      d[offset + map] = cell[map * LANES + lane + 3];
      c[offset + map] = cell[map * LANES + lane + 2];
      b[offset + map] = cell[map * LANES + lane + 1];
      a[offset + map] = cell[map * LANES + lane];
    }
  }
}
