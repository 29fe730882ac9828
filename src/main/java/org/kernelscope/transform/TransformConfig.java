package org.kernelscope.transform;

import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.Padding;

/**
 * The configuration of a transform solver. {@link TransformParameters} documents each value.
 *
 * @param gamma1 the step size of the T-step; infinite for no damping
 * @param gamma2 the step size of the X-step; infinite for no damping
 */
public record TransformConfig(
    Size2D kernelSize,
    double lambda,
    double mu,
    double locality,
    double eta,
    double beta,
    double gamma1,
    double gamma2,
    TransformSolverType solver,
    Padding padding,
    boolean zeroMean,
    int maxIterations,
    double tolerance) {
  public static TransformConfig of(Settings settings, Size2D kernelSize) {
    Settings resolved = TransformParameters.resolveDefaults(settings, kernelSize);
    return new TransformConfig(
        kernelSize,
        settings.get(TransformParameters.LAMBDA),
        resolved.get(TransformParameters.MU).orElseThrow(),
        resolved.get(TransformParameters.LOCALITY).orElseThrow(),
        resolved.get(TransformParameters.ETA).orElseThrow(),
        settings.get(TransformParameters.BETA),
        settings.get(TransformParameters.GAMMA1),
        settings.get(TransformParameters.GAMMA2),
        settings.get(TransformParameters.SOLVER),
        settings.get(TransformParameters.PADDING),
        settings.get(TransformParameters.ZERO_MEAN),
        settings.get(TransformParameters.ITERATIONS),
        settings.get(TransformParameters.TOLERANCE));
  }
}
