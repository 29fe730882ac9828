package org.kernelscope.transform;

import java.util.Optional;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;

/** A named value for every parameter of the learner but the seed. */
public enum TransformPreset {
  DEFAULT,
  /** The paper's bank, solver and ten iterations. It gives no λ, μ or β: these suit Yale faces. */
  PAPER,
  /** The paper's objective, with the default bank and solver. */
  PAPER_OBJECTIVE;

  public static final Parameter<TransformPreset> PARAMETER =
      new Parameter<>(
          "preset",
          "",
          "Preset",
          "The values that the other options change. By default μ, κ and η are 0.1, 3 and 0.03 for images, and 0.3, 0 and 0 for signals",
          ParameterType.EnumType.of(TransformPreset.class),
          DEFAULT);

  public Settings applyTo(Settings settings) {
    Settings values =
        switch (this) {
          case DEFAULT -> Settings.DEFAULTS;
          case PAPER_OBJECTIVE -> TransformParameters.withPaperObjective(Settings.DEFAULTS);
          case PAPER ->
              TransformParameters.applyChange(
                      PAPER_OBJECTIVE.applyTo(Settings.DEFAULTS), TransformParameters.GAMMA, 1.0)
                  .with(TransformParameters.SIZE, Optional.of(Size2D.square(5)))
                  .with(TransformParameters.KERNELS, Optional.of(5))
                  .with(TransformParameters.MU, Optional.of(10.0))
                  .with(TransformParameters.BETA, 0.02)
                  .with(TransformParameters.ZERO_MEAN, false)
                  .with(TransformParameters.ITERATIONS, 10)
                  .with(TransformParameters.TOLERANCE, 0.0);
        };
    return settings.withValuesFrom(TransformParameters.ALL, values);
  }
}
