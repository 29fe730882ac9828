package org.kernelscope.numeric;

import static org.kernelscope.numeric.ImageBlock.LANES;
import static org.kernelscope.numeric.Processor.HAS_FMA;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;

/**
 * Computes SᵀS / n in double precision.
 *
 * <p>An entry is the inner product of two shifted copies of each image. Shifting both by one row
 * changes it only by the row that enters and the row that leaves, and likewise for columns. Only
 * the autocorrelation entries therefore need a full pass. For the others, the differences are
 * summed over all images and integrated once at the end.
 */
public final class PatchGramMatrix {
  private static final VectorSpecies<Double> DOUBLES =
      ConvolutionMicrokernel.FLOATS.withLanes(double.class);
  private static final int WIDTH = DOUBLES.length();

  /** The entries that one loop computes, which share their first factor's loads. */
  private static final int UNROLL = 4;

  private static final int TASK_PIXELS_PER_LANE = 4096;

  private final PatchMatrix patches;
  private final int tapCount;

  /** How far a tap's index moves for one column of the kernel, and for one row. */
  private final int tapColumnStride;

  private final int tapRowStride;

  /** The upper triangle. */
  private final double[] differences;

  private final int[] lags = new int[UNROLL];
  private final double[] products = new double[UNROLL * 2 * WIDTH];
  private final double[] laneSums = new double[UNROLL * LANES];
  private double[] values = {};

  private PatchGramMatrix(PatchMatrix patches) {
    this.patches = patches;
    tapCount = patches.tapCount();
    tapRowStride = tapCount / patches.kernelSize().height();
    tapColumnStride = tapRowStride / patches.kernelSize().width();
    differences = new double[tapCount * tapCount];
  }

  /**
   * Returns the full symmetric matrix in row-major order.
   *
   * @param centered whether to subtract the mean from the padded images, to which zero-mean kernels
   *     are invariant
   */
  public static double[] of(
      PatchMatrix patches, boolean centered, WorkerPool workers, CancellationToken cancellation) {
    var total = new PatchGramMatrix(patches);
    int blockCount = patches.blocks().size();
    int blocksPerTask =
        Math.min(patches.countBlocksFor(TASK_PIXELS_PER_LANE), Math.ceilDiv(blockCount, 8));
    workers.mapAndMerge(
        Math.ceilDiv(blockCount, blocksPerTask),
        cancellation,
        task -> {
          var partialSums = new PatchGramMatrix(patches);
          for (int b = task * blocksPerTask;
              b < Math.min(blockCount, (task + 1) * blocksPerTask);
              b++) {
            partialSums.loadBlock(b, centered ? 0 : patches.offset());
            partialSums.addDifferences(patches.blocks().get(b).layout(), cancellation);
          }
          return partialSums.differences;
        },
        partialSums ->
            Arrays.setAll(total.differences, i -> total.differences[i] + partialSums[i]));
    return total.integrate();
  }

  private void loadBlock(int block, double offset) {
    float[] stored = patches.getValues(block);
    int length = patches.blocks().get(block).layout().length;
    if (values.length < length) {
      values = new double[length];
    }
    for (int i = 0; i < length; i++) {
      values[i] = stored[i] + offset;
    }
    for (int lane = patches.blocks().get(block).cells().size(); lane < LANES; lane++) {
      for (int i = lane; i < length; i += LANES) {
        values[i] = 0;
      }
    }
  }

  private void addDifferences(ImageBlock.BlockLayout layout, CancellationToken cancellation) {
    int[] partners = new int[tapCount];
    for (int u = 0; u < tapCount; u++) {
      cancellation.throwIfCancelled();
      // Entries that are differenced along the same axes cover the same rectangles.
      boolean byRows = hasNextRow(u);
      for (boolean byColumns : new boolean[] {false, true}) {
        int partnerCount = 0;
        for (int t = 0; t <= u; t++) {
          if ((hasNextColumn(t) && hasNextColumn(u)) == byColumns) {
            partners[partnerCount++] = t;
          }
        }
        for (int first = 0; first < partnerCount; first += UNROLL) {
          for (int i = 0; i < UNROLL; i++) {
            lags[i] =
                layout.tapOffsets[partners[Math.min(first + i, partnerCount - 1)]]
                    - layout.tapOffsets[u];
          }
          sumRectangles(layout, layout.tapOffsets[u], byRows, byColumns);
          for (int i = 0; i < Math.min(UNROLL, partnerCount - first); i++) {
            differences[partners[first + i] * tapCount + u] += sumLanes(i);
          }
        }
      }
    }
  }

  /** Along a differenced axis, side 0 is the line that enters and side 1 the one that leaves. */
  private void sumRectangles(
      ImageBlock.BlockLayout layout, int tapOffset, boolean byRows, boolean byColumns) {
    int height = layout.cell.height();
    int width = layout.cell.width();
    Arrays.fill(laneSums, 0);
    for (int rowSide = 0; rowSide <= (byRows ? 1 : 0); rowSide++) {
      for (int columnSide = 0; columnSide <= (byColumns ? 1 : 0); columnSide++) {
        int top = byRows ? height - 1 - rowSide * height : 0;
        int left = byColumns ? width - 1 - columnSide * width : 0;
        for (int lane = 0; lane < LANES; lane += 2 * WIDTH) {
          addProducts(
              layout,
              tapOffset + top * layout.rowStride + left * layout.columnStride,
              lane,
              byRows ? 1 : height,
              byColumns ? 1 : width,
              rowSide == columnSide ? 1 : -1);
        }
      }
    }
  }

  private double sumLanes(int lagIndex) {
    double sum = 0;
    for (int lane = 0; lane < LANES; lane++) {
      sum += laneSums[lagIndex * LANES + lane];
    }
    return sum;
  }

  /**
   * Adds the products of a rectangle with its shifts by the four lags, for two vectors of lanes.
   */
  private void addProducts(
      ImageBlock.BlockLayout layout,
      int offset,
      int lane,
      int rowCount,
      int columnCount,
      double sign) {
    int lagA = lags[0];
    int lagB = lags[1];
    int lagC = lags[2];
    int lagD = lags[3];
    DoubleVector a0 = DoubleVector.zero(DOUBLES);
    DoubleVector a1 = a0;
    DoubleVector b0 = a0;
    DoubleVector b1 = a0;
    DoubleVector c0 = a0;
    DoubleVector c1 = a0;
    DoubleVector d0 = a0;
    DoubleVector d1 = a0;
    int index = offset + lane;
    int column = 0;
    for (int i = rowCount * columnCount; i > 0; i--) {
      DoubleVector x0 = DoubleVector.fromArray(DOUBLES, values, index);
      DoubleVector x1 = DoubleVector.fromArray(DOUBLES, values, index + WIDTH);
      DoubleVector y = DoubleVector.fromArray(DOUBLES, values, index + lagA);
      a0 = HAS_FMA ? x0.fma(y, a0) : x0.mul(y).add(a0);
      y = DoubleVector.fromArray(DOUBLES, values, index + lagA + WIDTH);
      a1 = HAS_FMA ? x1.fma(y, a1) : x1.mul(y).add(a1);
      y = DoubleVector.fromArray(DOUBLES, values, index + lagB);
      b0 = HAS_FMA ? x0.fma(y, b0) : x0.mul(y).add(b0);
      y = DoubleVector.fromArray(DOUBLES, values, index + lagB + WIDTH);
      b1 = HAS_FMA ? x1.fma(y, b1) : x1.mul(y).add(b1);
      y = DoubleVector.fromArray(DOUBLES, values, index + lagC);
      c0 = HAS_FMA ? x0.fma(y, c0) : x0.mul(y).add(c0);
      y = DoubleVector.fromArray(DOUBLES, values, index + lagC + WIDTH);
      c1 = HAS_FMA ? x1.fma(y, c1) : x1.mul(y).add(c1);
      y = DoubleVector.fromArray(DOUBLES, values, index + lagD);
      d0 = HAS_FMA ? x0.fma(y, d0) : x0.mul(y).add(d0);
      y = DoubleVector.fromArray(DOUBLES, values, index + lagD + WIDTH);
      d1 = HAS_FMA ? x1.fma(y, d1) : x1.mul(y).add(d1);
      index += layout.columnStride;
      if (++column == columnCount) {
        column = 0;
        index += layout.rowStride - columnCount * layout.columnStride;
      }
    }
    a0.intoArray(products, 0);
    a1.intoArray(products, WIDTH);
    b0.intoArray(products, 2 * WIDTH);
    b1.intoArray(products, 3 * WIDTH);
    c0.intoArray(products, 4 * WIDTH);
    c1.intoArray(products, 5 * WIDTH);
    d0.intoArray(products, 6 * WIDTH);
    d1.intoArray(products, 7 * WIDTH);
    for (int lag = 0; lag < UNROLL; lag++) {
      for (int i = 0; i < 2 * WIDTH; i++) {
        laneSums[lag * LANES + lane + i] += sign * products[lag * 2 * WIDTH + i];
      }
    }
  }

  private double[] integrate() {
    double[] gram = differences;
    int rowShift = tapRowStride * (tapCount + 1);
    int columnShift = tapColumnStride * (tapCount + 1);
    for (int t = tapCount - 1; t >= 0; t--) {
      for (int u = t; u < tapCount; u++) {
        int index = t * tapCount + u;
        boolean byColumns = hasNextColumn(t) && hasNextColumn(u);
        double entry = gram[index] / patches.pixelCount();
        if (hasNextRow(u)) {
          entry += gram[index + rowShift] - (byColumns ? gram[index + rowShift + columnShift] : 0);
        }
        gram[index] = entry + (byColumns ? gram[index + columnShift] : 0);
        gram[u * tapCount + t] = gram[index];
      }
    }
    return gram;
  }

  /** Kernels are flipped, so the tap in the next row reads the image one row up. */
  private boolean hasNextRow(int tap) {
    return tap + tapRowStride < tapCount;
  }

  private boolean hasNextColumn(int tap) {
    return tap % tapRowStride + tapColumnStride < tapRowStride;
  }
}
