package org.kernelscope.transform;

import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.Svd;

/** The bank T: an immutable list of kernels, each with its taps in (row, column, channel) order. */
public final class KernelBank {
  /** A singular value below this fraction of the bank's norm counts as zero. */
  private static final double RANK_TOLERANCE = 1e-12;

  private final BankShape shape;
  private final double[] taps;

  /** Copies {@code taps}, which holds one kernel after another. */
  public KernelBank(BankShape shape, double[] taps) {
    if (taps.length != shape.count() * shape.tapCount()) {
      throw new IllegalArgumentException(taps.length + " taps do not make " + shape);
    }
    this.shape = shape;
    this.taps = taps.clone();
  }

  /** Gaussian taps of deviation 1/√taps. */
  public static KernelBank random(BankShape shape, int seed) {
    // Random's sequence is fixed by its specification, but starts alike for neighbouring seeds.
    var random = new Random(new SplittableRandom(seed).nextLong());
    double[] taps = new double[shape.count() * shape.tapCount()];
    Arrays.setAll(taps, _ -> random.nextGaussian() / Math.sqrt(shape.tapCount()));
    return new KernelBank(shape, taps);
  }

  public BankShape shape() {
    return shape;
  }

  /** One kernel after another. */
  public double[] toArray() {
    return taps.clone();
  }

  public double[] kernel(int index) {
    return Arrays.copyOfRange(taps, index * shape.tapCount(), (index + 1) * shape.tapCount());
  }

  /** This bank with one kernel replaced. */
  public KernelBank with(int index, double[] kernel) {
    double[] updated = toArray();
    System.arraycopy(kernel, 0, updated, index * shape.tapCount(), shape.tapCount());
    return new KernelBank(shape, updated);
  }

  /** Each kernel as an image. */
  public ImageStack toStack() {
    float[][] kernels = new float[shape.count()][shape.tapCount()];
    for (int i = 0; i < taps.length; i++) {
      kernels[i / shape.tapCount()][i % shape.tapCount()] = (float) taps[i];
    }
    return ImageStack.wrap(shape.size(), shape.channels(), kernels);
  }

  /** Largest first. */
  public double[] singularValues() {
    return Svd.computeSingularValues(toRows());
  }

  /**
   * Projects the bank onto the constraint set.
   *
   * @throws InvalidInputException if the kernels are linearly dependent, where the diversity term
   *     is infinite
   */
  public KernelBank projectAndValidate(Settings settings) {
    boolean zeroMean = settings.get(TransformParameters.ZERO_MEAN);
    KernelBank bank = project(settings);
    double smallest = bank.singularValues()[Math.min(shape.count(), shape.maxRank(settings)) - 1];
    if (smallest <= RANK_TOLERANCE * NormOps_DDRM.normF(toRows())) {
      throw new InvalidInputException(
          "The initial kernels are not independent: one is zero%s, or a linear combination of the others."
              .formatted(zeroMean ? " once its mean is removed" : ""));
    }
    return bank;
  }

  /** Projects the bank onto the constraint set, without checking its rank. */
  public KernelBank project(Settings settings) {
    return settings.get(TransformParameters.ZERO_MEAN) ? withZeroMean() : this;
  }

  /** Keeps the {@code count} kernels that a pivoted QR selects first, and zeroes the others. */
  public KernelBank retainIndependent(int count) {
    if (shape.count() <= count) {
      return this;
    }
    var qr = DecompositionFactory_DDRM.qrp(shape.tapCount(), shape.count());
    qr.decompose(CommonOps_DDRM.transpose(toRows(), null));
    double[] retained = new double[taps.length];
    for (int k : Arrays.copyOf(qr.getColPivots(), count)) {
      System.arraycopy(
          taps, k * shape.tapCount(), retained, k * shape.tapCount(), shape.tapCount());
    }
    return new KernelBank(shape, retained);
  }

  private KernelBank withZeroMean() {
    double[] means = new double[shape.count()];
    Arrays.setAll(means, k -> Arrays.stream(kernel(k)).sum() / shape.tapCount());
    double[] centered = new double[taps.length];
    Arrays.setAll(centered, i -> taps[i] - means[i / shape.tapCount()]);
    return new KernelBank(shape, centered);
  }

  /** Tᵀ. This package keeps kernels as rows, which lie together in memory. */
  public DMatrixRMaj toRows() {
    return DMatrixRMaj.wrap(shape.count(), shape.tapCount(), toArray());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof KernelBank bank
        && shape.equals(bank.shape)
        && Arrays.equals(taps, bank.taps);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(taps);
  }
}
