package org.kernelscope.classify.readout;

import static org.kernelscope.transform.TransformParameters.PADDING;
import static org.kernelscope.transform.TransformParameters.ZERO_MEAN;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.PatchGramMatrix;
import org.kernelscope.numeric.PatchMatrix;
import org.kernelscope.numeric.Region;
import org.kernelscope.numeric.matrix.EjmlConversions;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.RandomizedSvd;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;

/**
 * Untrained banks that learned kernels are compared with. Each has the learned bank's shape, up to
 * its rank limit, and each kernel is scaled to unit mean-square response on the training images.
 */
public final class BaselineKernels {
  /**
   * A sample of this many patches estimates their covariance to a relative error of about 0.001.
   */
  private static final long MAX_PATCH_COUNT = 1 << 22;

  /** A mean-square response below this is rounding error, and the kernel is set to zero. */
  private static final double MIN_MEAN_SQUARE = 1e-9;

  private final Settings settings;
  private final BankShape shape;
  private final DMatrixRMaj gram;
  private final ExecutionContext context;

  public BaselineKernels(
      ImageStack training,
      ImageStatistics statistics,
      Settings settings,
      ExecutionContext context) {
    this.settings = settings;
    this.context = context;
    BankShape requestedShape = BankShape.of(settings, training);
    shape =
        withCount(
            requestedShape, Math.min(requestedShape.count(), requestedShape.maxRank(settings)));
    var patches =
        new PatchMatrix(
            training,
            Region.covering(training.extent()),
            statistics,
            shape.size(),
            settings.get(PADDING));
    double[] products =
        PatchGramMatrix.of(
            patches.sample(MAX_PATCH_COUNT),
            settings.get(ZERO_MEAN),
            context.workers(),
            context.cancellation());
    gram = DMatrixRMaj.wrap(shape.tapCount(), shape.tapCount(), products);
  }

  /** Returns the learner's random initial kernels. */
  public KernelBank createRandomBank() {
    KernelBank initialBank =
        KernelBank.random(shape, settings.get(Parameter.SEED)).projectAndValidate(settings);
    return normalizeResponses(
        DMatrixRMaj.wrap(shape.count(), shape.tapCount(), initialBank.toArray()));
  }

  /** Returns Gabor kernels, of which only the scale depends on the data. */
  public KernelBank createGaborBank() {
    return normalizeResponses(GaborKernels.createBank(shape, settings.get(ZERO_MEAN)).toRows());
  }

  /**
   * Returns the leading principal components of the patches, subject to the zero-mean constraint.
   */
  public KernelBank createPcaBank() {
    FloatMatrix covariance = EjmlConversions.toFloatMatrix(gram);
    if (settings.get(ZERO_MEAN)) {
      covariance.addToRows(-1, covariance.meanRow());
      covariance = covariance.transpose().copy();
      covariance.addToRows(-1, covariance.meanRow());
    }
    FloatMatrix components =
        RandomizedSvd.computeLeadingVectors(covariance, shape.count(), context);
    if (components.rowCount() == 0) {
      throw new InvalidInputException(
          "Every image is flat, so its patches have no principal components.");
    }
    return normalizeResponses(EjmlConversions.toDoubleMatrix(components));
  }

  private KernelBank normalizeResponses(DMatrixRMaj kernels) {
    DMatrixRMaj products = CommonOps_DDRM.mult(kernels, gram, null);
    CommonOps_DDRM.elementMult(products, kernels);
    double[] gains =
        Arrays.stream(CommonOps_DDRM.sumRows(products, null).data)
            .map(meanSquare -> meanSquare > MIN_MEAN_SQUARE ? 1 / Math.sqrt(meanSquare) : 0)
            .toArray();
    CommonOps_DDRM.multRows(gains, kernels);
    return new KernelBank(withCount(shape, kernels.numRows), kernels.data);
  }

  private static BankShape withCount(BankShape shape, int count) {
    return new BankShape(count, shape.size(), shape.channels());
  }
}
