package org.kernelscope.numeric;

import static org.kernelscope.numeric.ConvolutionMicrokernel.GROUP;
import static org.kernelscope.numeric.ConvolutionMicrokernel.STATISTIC_COUNT;
import static org.kernelscope.numeric.ImageBlock.LANES;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;

/**
 * The result of one pass over the data: the responses Z = S T are thresholded to features X, which
 * are correlated with the data. Every result is divided by the pixel count n.
 *
 * <p>Tiles are summed per lane in float, and tasks in double, in a fixed order.
 */
public final class ForwardPass {
  private static final int TASK_PIXELS_PER_LANE = 768;
  private static final int MIN_TASKS_PER_THREAD = 8;

  private final Convolution convolution;
  private final float beta;
  private final @Nullable FeatureMapBuffer stored;

  /** The coefficient c of each kernel, or null if the pass skips the correlation. */
  private final double @Nullable [] controls;

  private final PatchMatrix patches;
  private final int kernelCount;
  private final int tapCount;

  /** For each kernel: its taps of SᵀX for the stored values, then the tile's statistics. */
  private final double[] sums;

  private ForwardPass(
      Convolution convolution,
      double beta,
      @Nullable FeatureMapBuffer stored,
      double @Nullable [] controls) {
    this.convolution = convolution;
    this.beta = (float) beta;
    this.stored = stored;
    this.controls = controls;
    patches = convolution.patches();
    kernelCount = convolution.kernelCount();
    tapCount = patches.tapCount();
    sums = new double[convolution.groupCount() * GROUP * (tapCount + STATISTIC_COUNT)];
  }

  /**
   * Runs one pass over all rows of S.
   *
   * @param stored the previous features for a damped step, or null for X = max(0, Z − β)
   */
  public static ForwardPass compute(
      Convolution convolution,
      double beta,
      @Nullable FeatureMapBuffer stored,
      WorkerPool workers,
      CancellationToken cancellation) {
    var pass = new ForwardPass(convolution, beta, stored, new double[convolution.kernelCount()]);
    pass.run(workers, cancellation);
    if (stored != null) {
      stored.endPass();
    }
    return pass;
  }

  /** Runs an undamped pass without the {@link #correlation}, for half the work. */
  public static ForwardPass computeStatistics(
      Convolution convolution, double beta, WorkerPool workers, CancellationToken cancellation) {
    var pass = new ForwardPass(convolution, beta, null, null);
    pass.run(workers, cancellation);
    return pass;
  }

  /** Runs an undamped pass whose {@link #correlation} is Sᵀ(X − Z diag(controls)) / n. */
  public static ForwardPass computeWithControls(
      Convolution convolution,
      double beta,
      double[] controls,
      WorkerPool workers,
      CancellationToken cancellation) {
    var pass = new ForwardPass(convolution, beta, null, controls);
    pass.run(workers, cancellation);
    return pass;
  }

  private float getControl(int kernel) {
    return controls == null || kernel >= kernelCount ? 0 : (float) controls[kernel];
  }

  private void run(WorkerPool workers, CancellationToken cancellation) {
    int blockCount = patches.blocks().size();
    int blocksPerRange = patches.countBlocksFor(TASK_PIXELS_PER_LANE);
    int rangeCount = Math.ceilDiv(blockCount, blocksPerRange);
    // A task takes all groups where it can, so that each block is packed and loaded once. The sums
    // are the same either way.
    int groupsPerTask =
        rangeCount >= MIN_TASKS_PER_THREAD * workers.getThreadCount()
            ? convolution.groupCount()
            : 1;
    int tasksPerRange = convolution.groupCount() / groupsPerTask;
    workers.mapAndMerge(
        rangeCount * tasksPerRange,
        cancellation,
        task -> {
          int firstBlock = task / tasksPerRange * blocksPerRange;
          return sumBlocks(
              firstBlock,
              Math.min(blockCount, firstBlock + blocksPerRange),
              task % tasksPerRange,
              groupsPerTask);
        },
        partialSums -> partialSums.forEach(PartialSums::addToTotal));
  }

  private List<PartialSums> sumBlocks(int fromBlock, int toBlock, int firstGroup, int groupCount) {
    List<PartialSums> partialSums = new ArrayList<>(groupCount);
    for (int i = 0; i < groupCount; i++) {
      partialSums.add(new PartialSums(firstGroup + i));
    }
    for (int block = fromBlock; block < toBlock; block++) {
      float[] values = patches.getValues(block);
      for (PartialSums groupSums : partialSums) {
        groupSums.addBlock(block, values);
      }
    }
    partialSums.forEach(PartialSums::reduceLanes);
    return partialSums;
  }

  /** The number of rows of S that the pass covered. */
  public long pixelCount() {
    return patches.pixelCount();
  }

  /** SᵀX / n, one kernel after another. */
  public double[] correlation() {
    if (controls == null) {
      throw new IllegalStateException("computeStatistics does not compute the correlation");
    }
    double[] correlation = new double[kernelCount * tapCount];
    for (int k = 0; k < kernelCount; k++) {
      double offsetTerm = patches.offset() * getStatistic(k, 3);
      for (int t = 0; t < tapCount; t++) {
        correlation[k * tapCount + t] =
            sums[k * (tapCount + STATISTIC_COUNT) + t] / patches.pixelCount() + offsetTerm;
      }
    }
    return correlation;
  }

  /** ‖S T − X‖² / n. */
  public double squaredResidual() {
    return sumOverKernels(0);
  }

  /** ‖X‖₁ / n. */
  public double featureSum() {
    return sumOverKernels(1);
  }

  /** ⟨Z − X, Z⟩ / n of one kernel, after an undamped step. */
  public double residualProduct(int kernel) {
    return getStatistic(kernel, 0) + beta * getStatistic(kernel, 1);
  }

  /** The fraction of one kernel's features that are non-zero. */
  public double activity(int kernel) {
    return getStatistic(kernel, 2);
  }

  private double sumOverKernels(int index) {
    double total = 0;
    for (int k = 0; k < kernelCount; k++) {
      total += getStatistic(k, index);
    }
    return total;
  }

  private double getStatistic(int kernel, int index) {
    return sums[kernel * (tapCount + STATISTIC_COUNT) + tapCount + index] / patches.pixelCount();
  }

  /** One task's sums: a few blocks, for one group of kernels. */
  private final class PartialSums {
    private final int group;
    private final float[] correlation =
        new float[controls != null ? ConvolutionMicrokernel.correlationLength(tapCount) : 0];
    private final float[] statistics = new float[GROUP * STATISTIC_COUNT * LANES];
    private final double[] totals = new double[GROUP * (tapCount + STATISTIC_COUNT)];

    PartialSums(int group) {
      this.group = group;
    }

    void addBlock(int blockIndex, float[] values) {
      ImageBlock block = patches.blocks().get(blockIndex);
      float[] segment = stored == null ? null : stored.getSegment(blockIndex, group);
      float retention = stored == null ? 0 : stored.beginStep(blockIndex, group);
      convolution.forEachTile(
          block,
          values,
          group,
          tile -> {
            for (int k = 0; k < GROUP; k++) {
              tile.applyThreshold(
                  k, beta, getControl(group * GROUP + k), segment, retention, statistics);
            }
            if (controls != null) {
              tile.correlate(block.layout().tapOffsets, correlation);
            }
          });
    }

    void addToTotal() {
      for (int i = 0; i < totals.length; i++) {
        sums[group * totals.length + i] += totals[i];
      }
    }

    void reduceLanes() {
      for (int k = 0; k < GROUP; k++) {
        int start = k * (tapCount + STATISTIC_COUNT);
        for (int t = 0; controls != null && t < tapCount; t++) {
          totals[start + t] = sumLanes(correlation, t * GROUP + k);
        }
        for (int s = 0; s < STATISTIC_COUNT; s++) {
          totals[start + tapCount + s] = sumLanes(statistics, k * STATISTIC_COUNT + s);
        }
      }
    }

    /** Not the Vector API's reduction, whose order may change when the code is compiled. */
    private static double sumLanes(float[] sums, int index) {
      double sum = 0;
      for (int lane = 0; lane < LANES; lane++) {
        sum += sums[index * LANES + lane];
      }
      return sum;
    }
  }
}
