package org.kernelscope.classify.baseline;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.matrix.EjmlConversions;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.transform.TransformConfig;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.solve.TransformObjective;

/**
 * A square sparsifying transform T of whole signals (Ravishankar and Bresler, 2013; equation 3 of
 * the paper). With the signals as the n rows of S it minimises
 *
 * <pre>‖ST − X‖²/(2n) + β‖X‖₁/n + μ‖T‖² − log |det T|</pre>
 *
 * by alternating between X, a soft threshold, and T, the convolutional learner's T-step.
 *
 * @param rows Tᵀ
 */
public record DenseTransform(FloatMatrix rows, float beta) {
  /** Fits a transform, starting from the identity. */
  public static DenseTransform fit(
      FloatMatrix signals, double mu, double beta, int iterationCount, ExecutionContext context) {
    Settings settings =
        TransformParameters.withPaperObjective(Settings.DEFAULTS)
            .with(TransformParameters.MU, Optional.of(mu))
            .with(TransformParameters.ZERO_MEAN, false);
    DMatrixRMaj gram = divideByRowCount(signals.transpose().gram(context), signals);
    var objective =
        new TransformObjective(
            TransformConfig.of(settings, new Size2D(1, signals.columnCount())),
            gram,
            signals.rowCount());
    DMatrixRMaj bank = CommonOps_DDRM.identity(signals.columnCount());
    var transform = new DenseTransform(EjmlConversions.toFloatMatrix(bank), (float) beta);
    for (int i = 0; i < iterationCount; i++) {
      FloatMatrix correlation =
          transform.encode(signals, context).transpose().times(signals, context);
      bank = objective.computeKernelStep(bank, divideByRowCount(correlation, signals).data).bank();
      transform = new DenseTransform(EjmlConversions.toFloatMatrix(bank), (float) beta);
    }
    return transform;
  }

  public FloatMatrix encode(FloatMatrix signals, ExecutionContext context) {
    FloatMatrix codes = signals.times(rows.transpose(), context);
    for (int r = 0; r < codes.rowCount(); r++) {
      float[] row = codes.row(r);
      for (int i = 0; i < row.length; i++) {
        row[i] = shrink(row[i]);
      }
    }
    return codes;
  }

  /** The soft threshold. */
  float shrink(float response) {
    return response - Math.clamp(response, -beta, beta);
  }

  private static DMatrixRMaj divideByRowCount(FloatMatrix sums, FloatMatrix signals) {
    DMatrixRMaj means = EjmlConversions.toDoubleMatrix(sums);
    CommonOps_DDRM.divide(means, signals.rowCount());
    return means;
  }
}
