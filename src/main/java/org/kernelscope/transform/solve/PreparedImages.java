package org.kernelscope.transform.solve;

import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.PatchGramMatrix;
import org.kernelscope.numeric.PatchMatrix;
import org.kernelscope.numeric.Region;

/**
 * Training images, with their patches and SᵀS cached for the last kernel size and padding. A change
 * of λ, μ, β, γ, count or seed therefore needs no preparation.
 */
public final class PreparedImages {
  private final ImageStack images;
  private final ImageStatistics statistics;
  private @Nullable Patches patches;

  /** Throws an {@link InvalidInputException} if the images are constant. */
  public PreparedImages(ImageStack images, WorkerPool workers, CancellationToken cancellation) {
    this.images = images;
    statistics = ImageStatistics.of(images, workers, cancellation).requireVariance();
  }

  public ImageStack images() {
    return images;
  }

  /**
   * The divisor applied to images before convolution: the standard deviation of the training
   * values.
   */
  public double scale() {
    return statistics.standardDeviation();
  }

  public ImageStatistics statistics() {
    return statistics;
  }

  synchronized Patches getPatches(Size2D size, Padding padding) {
    if (patches == null
        || !patches.all.kernelSize().equals(size)
        || patches.all.padding() != padding) {
      patches =
          new Patches(
              new PatchMatrix(images, Region.covering(images.extent()), statistics, size, padding));
    }
    return patches;
  }

  /** The matrix S, with SᵀS/n and the mini-batch pool, each computed on first use. */
  static final class Patches {
    private static final int POOL_SIZE = 1 << 18;

    final PatchMatrix all;
    private @Nullable PatchMatrix pool;
    private @Nullable DMatrixRMaj gram;
    private boolean gramIsCentered;

    private Patches(PatchMatrix all) {
      this.all = all;
    }

    synchronized PatchMatrix getPool() {
      if (pool == null) {
        pool = all.createPool(POOL_SIZE);
      }
      return pool;
    }

    synchronized DMatrixRMaj getGram(
        boolean centered, WorkerPool workers, CancellationToken cancellation) {
      if (gram == null || gramIsCentered != centered) {
        gram =
            DMatrixRMaj.wrap(
                all.tapCount(),
                all.tapCount(),
                PatchGramMatrix.of(all, centered, workers, cancellation));
        gramIsCentered = centered;
      }
      return gram;
    }
  }
}
