package org.kernelscope.transform.solve;

import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.Convolution;
import org.kernelscope.numeric.FeatureMapBuffer;
import org.kernelscope.numeric.ForwardPass;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.PatchMatrix;
import org.kernelscope.numeric.matrix.DoubleProducts;
import org.kernelscope.numeric.stencil.DoubleArrayOps;
import org.kernelscope.transform.TransformConfig;

/** One run's data, configuration and threads, and the passes over that data. */
final class TransformProblem {
  /** The number of taps × taps matrices that the whitening holds at once. */
  private static final int WHITENING_COPY_COUNT = 8;

  final TransformConfig config;
  final PreparedImages.Patches patches;
  private final ImageStack images;
  private final WorkerPool workers;
  private @Nullable TransformObjective objective;

  /** SᵀS/n, once the objective exists. */
  private double[][] gram = {};

  TransformProblem(PreparedImages data, TransformConfig config, WorkerPool workers) {
    this.config = config;
    this.workers = workers;
    images = data.images();
    patches = data.getPatches(config.kernelSize(), config.padding());
  }

  /** The memory that the images and the dense algebra need. */
  double estimateByteCount() {
    double gramBytes = (double) Double.BYTES * patches.all.tapCount() * patches.all.tapCount();
    return (double) Float.BYTES * images.pixelCount() * images.channels()
        + gramBytes * (workers.getThreadCount() + WHITENING_COPY_COUNT);
  }

  /** Computes SᵀS/n on first use. */
  TransformObjective getObjective(CancellationToken cancellation) {
    if (objective == null) {
      // Zero padding makes a step at the edge, whose height is part of the data's spectrum.
      boolean centered = config.zeroMean() && config.padding() != Padding.ZERO;
      DMatrixRMaj matrix = patches.getGram(centered, workers, cancellation);
      objective = new TransformObjective(config, matrix, patches.all.pixelCount());
      gram = DoubleProducts.toRows(matrix);
    }
    return objective;
  }

  /** Takes the X-step on {@code rows}, and computes the input of the next T-step. */
  ForwardPass runPass(
      PatchMatrix rows,
      DMatrixRMaj bank,
      @Nullable FeatureMapBuffer features,
      CancellationToken cancellation) {
    return requireFinite(
        ForwardPass.compute(
            new Convolution(rows, bank.data), config.beta(), features, workers, cancellation));
  }

  /**
   * Estimates SᵀX/n from a batch, with the responses Z = S T as a control variate:
   *
   * <pre>
   * SᵀX/n = Sᵀ(X − c Z)/n + c (SᵀS/n) T,   c = ⟨X, Z⟩ / ‖Z‖² for each kernel
   * </pre>
   *
   * <p>Only the first term is sampled. This halves the variance for most kernels, and removes
   * nearly all of it for those whose responses are rare, large and positive.
   *
   * @param previous any recent iterate, from which c is estimated
   */
  double[] estimateCorrelation(
      PatchMatrix batch, DMatrixRMaj bank, Iterate previous, CancellationToken cancellation) {
    DMatrixRMaj product = DoubleProducts.multiply(bank, gram);
    int tapCount = bank.numCols;
    double[] controls = new double[bank.numRows];
    for (int k = 0; k < controls.length; k++) {
      double energy =
          DoubleArrayOps.dot(bank.data, k * tapCount, product.data, k * tapCount, tapCount);
      double residual = previous.pass().residualProduct(k);
      controls[k] =
          energy > residual && previous.pass().activity(k) > 0 ? 1 - residual / energy : 0;
    }
    double[] correlation =
        requireFinite(
                ForwardPass.computeWithControls(
                    new Convolution(batch, bank.data),
                    config.beta(),
                    controls,
                    workers,
                    cancellation))
            .correlation();
    for (int i = 0; i < correlation.length; i++) {
      correlation[i] += controls[i / tapCount] * product.data[i];
    }
    return correlation;
  }

  /** Computes the cost on {@code rows}. The result cannot take a T-step. */
  Iterate evaluateCost(PatchMatrix rows, DMatrixRMaj bank, CancellationToken cancellation) {
    return Iterate.of(
        getObjective(cancellation),
        bank,
        requireFinite(
            ForwardPass.computeStatistics(
                new Convolution(rows, bank.data), config.beta(), workers, cancellation)));
  }

  private static ForwardPass requireFinite(ForwardPass pass) {
    if (!Double.isFinite(pass.squaredResidual() + pass.featureSum())) {
      throw new InvalidInputException(
          "The responses are too large to compute. Lower λ, raise μ, or start from smaller kernels.");
    }
    return pass;
  }
}
