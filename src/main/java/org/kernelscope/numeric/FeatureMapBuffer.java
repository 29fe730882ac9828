package org.kernelscope.numeric;

import org.jspecify.annotations.Nullable;

/**
 * Stores the features X between passes, for a damped X-step. X is updated in place and a cancelled
 * pass is repeated, so each segment records how many steps it has taken.
 */
public final class FeatureMapBuffer {
  private final PatchMatrix patches;
  private final int groupCount;
  private final float retention;
  private final float[] @Nullable [] segments;
  private final int[] stepCounts;
  private int completedPassCount;

  /** Each pass after the first retains the fraction {@code retention} of the previous X. */
  public FeatureMapBuffer(PatchMatrix patches, int kernelCount, double retention) {
    this.patches = patches;
    this.retention = (float) retention;
    groupCount = Math.ceilDiv(kernelCount, ConvolutionMicrokernel.GROUP);
    segments = new float[patches.blocks().size() * groupCount][];
    stepCounts = new int[segments.length];
  }

  /** The memory taken once a pass has filled it. */
  public long byteCount() {
    return (long) Float.BYTES
        * groupCount
        * patches.blocks().stream().mapToLong(FeatureMapBuffer::length).sum();
  }

  /** The X of one block and one group of kernels. */
  float[] getSegment(int block, int group) {
    float[] segment = segments[block * groupCount + group];
    if (segment == null) {
      segment = new float[length(patches.blocks().get(block))];
      segments[block * groupCount + group] = segment;
    }
    return segment;
  }

  /** Returns the segment's retention in this pass: 1 if a cancelled pass already updated it. */
  float beginStep(int block, int group) {
    int index = block * groupCount + group;
    boolean repeated = stepCounts[index] > completedPassCount;
    stepCounts[index] = completedPassCount + 1;
    if (repeated) {
      return 1;
    }
    return completedPassCount == 0 ? 0 : retention;
  }

  void endPass() {
    completedPassCount++;
  }

  private static int length(ImageBlock block) {
    return block.layout().pixelOffsets.length * ConvolutionMicrokernel.GROUP * ImageBlock.LANES;
  }
}
