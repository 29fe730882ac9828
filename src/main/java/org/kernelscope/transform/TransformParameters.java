package org.kernelscope.transform;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.kernelscope.core.parameters.Effect.CHANGES_OBJECTIVE;
import static org.kernelscope.core.parameters.Effect.INVALIDATES_BASELINES;
import static org.kernelscope.core.parameters.Effect.RESTARTS_RUN;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.Padding;

/** The parameters of transform learning, and the dependencies between them. */
public final class TransformParameters {
  public static final Parameter<Double> LAMBDA =
      new Parameter<>(
              "lambda",
              "λ",
              "Diversity",
              "Sets the responses’ strength",
              new ParameterType.DoubleType(1e-9, 1e9, 0.01, 100),
              1.0)
          .withEffects(CHANGES_OBJECTIVE);
  public static final Parameter<Optional<Double>> MU =
      createPenaltyParameter(
          "mu", "μ", "Weight decay", "Higher gives smoother kernels", 0.001, 100);
  public static final Parameter<Optional<Double>> ETA =
      createPenaltyParameter("eta", "η", "Overlap", "Higher separates shifted copies", 0.001, 3);
  public static final Parameter<Optional<Double>> LOCALITY =
      createPenaltyParameter("locality", "κ", "Locality", "Higher centres the kernels", 0.1, 100);
  public static final Parameter<Double> BETA =
      new Parameter<>(
              "beta",
              "β",
              "Sparsity",
              "Responses below this become zero",
              new ParameterType.DoubleType(0, 1e9, 0.01, 10),
              0.5)
          .withEffects(CHANGES_OBJECTIVE);
  public static final Parameter<Double> GAMMA =
      createStepParameter("gamma", "γ", "Step", "Lower takes smaller steps", 1e-6, 0.01);

  /** Changes the objective because it is part of Λ, and so of the diversity term. */
  public static final Parameter<Double> GAMMA1 =
      createStepParameter(
              "gamma1", "γ₁", "Kernel step", "Damps the kernels’ step alone", 1e-12, 1e-8)
          .withEffects(CHANGES_OBJECTIVE);

  public static final Parameter<Double> GAMMA2 =
      createStepParameter(
          "gamma2", "γ₂", "Feature step", "Damps the features’ step alone", 1e-6, 0.01);
  public static final Parameter<Optional<Size2D>> SIZE =
      Parameter.ofOptional(
              "size",
              "Kernel size",
              "5 × 5 for images and 31 for signals, unless set",
              new ParameterType.SizeType(255))
          .withEffects(RESTARTS_RUN, INVALIDATES_BASELINES);
  public static final Parameter<Optional<Integer>> KERNELS =
      Parameter.ofOptional(
              "kernels",
              "Kernels",
              "12, or as many as the size holds, unless set",
              new ParameterType.IntegerType(1, 256))
          .withEffects(RESTARTS_RUN, INVALIDATES_BASELINES);
  public static final Parameter<TransformSolverType> SOLVER =
      new Parameter<>(
          "solver",
          "",
          "Solver",
          "Minibatch is the fastest; accelerated uses all the data; proximal is the paper’s",
          ParameterType.EnumType.of(TransformSolverType.class),
          TransformSolverType.MINIBATCH);
  public static final Parameter<Padding> PADDING =
      new Parameter<>(
              "padding",
              "",
              "Padding",
              "What a kernel sees beyond the edge",
              ParameterType.EnumType.of(Padding.class),
              Padding.MIRROR)
          .withEffects(CHANGES_OBJECTIVE, INVALIDATES_BASELINES);
  public static final Parameter<Boolean> ZERO_MEAN =
      new Parameter<>(
              "zero-mean",
              "",
              "Zero mean",
              "Makes each kernel sum to zero, so that it ignores brightness",
              new ParameterType.BooleanType(),
              true)
          .withEffects(RESTARTS_RUN, CHANGES_OBJECTIVE, INVALIDATES_BASELINES);
  public static final Parameter<Integer> ITERATIONS =
      new Parameter<>(
          "iterations",
          "",
          "Iterations",
          "Stops after this many at most",
          new ParameterType.IntegerType(0, 100_000),
          500);
  public static final Parameter<Double> TOLERANCE =
      new Parameter<>(
          "tolerance",
          "",
          "Tolerance",
          "Stops when a step changes the kernels by less; 0 runs every iteration, on all the data",
          new ParameterType.DoubleType(0, 1, 1e-6, 0.1),
          0.001);

  /** Has no effect on a run that starts from the seed. */
  public static final Parameter<Boolean> FREEZE =
      Parameter.ofFlag(
              "freeze",
              "Freeze",
              "Uses the starting kernels as they are, with no projection and no learning")
          .withEffects(CHANGES_OBJECTIVE);

  /** In the order in which options apply: γ before γ₁ and γ₂, which refine it. */
  public static final List<Parameter<?>> ALL =
      List.of(
          SIZE,
          KERNELS,
          LAMBDA,
          MU,
          BETA,
          ETA,
          LOCALITY,
          SOLVER,
          GAMMA,
          GAMMA1,
          GAMMA2,
          PADDING,
          ZERO_MEAN,
          ITERATIONS,
          TOLERANCE,
          FREEZE);

  private static final Settings IMAGE_PENALTIES = withPenalties(Settings.DEFAULTS, 0.1, 3, 0.03);
  private static final Settings SIGNAL_PENALTIES = withPaperObjective(Settings.DEFAULTS);

  private TransformParameters() {}

  /**
   * Replaces an automatic μ, κ or η with its value for kernels of {@code kernelSize}: 0.1, 3 and
   * 0.03, or 0.3, 0 and 0 for kernels of one row, which all signals have.
   */
  public static Settings resolveDefaults(Settings settings, Size2D kernelSize) {
    return settings.withValuesFrom(
        Stream.of(MU, LOCALITY, ETA).filter(penalty -> settings.get(penalty).isEmpty()).toList(),
        kernelSize.height() == 1 ? SIGNAL_PENALTIES : IMAGE_PENALTIES);
  }

  /** Sets κ = η = 0, which leaves the paper's objective, and the μ that suits it. */
  public static Settings withPaperObjective(Settings settings) {
    return withPenalties(settings, 0.3, 0, 0);
  }

  /**
   * Sets one parameter and those that follow it: γ sets γ₁ and γ₂, a finite step selects the
   * proximal solver, and any other solver makes the steps infinite.
   */
  public static <T> Settings applyChange(Settings settings, Parameter<T> parameter, T value) {
    Settings changed = settings.with(parameter, value);
    if (parameter.equals(SOLVER) && value != TransformSolverType.PROXIMAL) {
      return applyChange(changed, GAMMA, POSITIVE_INFINITY);
    }
    if (parameter.equals(GAMMA)) {
      changed = changed.with(GAMMA1, changed.get(GAMMA)).with(GAMMA2, changed.get(GAMMA));
    } else if (changed.get(GAMMA1).equals(changed.get(GAMMA2))) {
      changed = changed.with(GAMMA, changed.get(GAMMA2));
    }
    boolean damped = Double.isFinite(changed.get(GAMMA1)) || Double.isFinite(changed.get(GAMMA2));
    return damped ? changed.with(SOLVER, TransformSolverType.PROXIMAL) : changed;
  }

  private static Settings withPenalties(Settings settings, double mu, double locality, double eta) {
    return settings
        .with(MU, Optional.of(mu))
        .with(LOCALITY, Optional.of(locality))
        .with(ETA, Optional.of(eta));
  }

  /** Creates a weight whose default {@link #resolveDefaults} supplies. */
  private static Parameter<Optional<Double>> createPenaltyParameter(
      String key, String symbol, String name, String help, double sliderMin, double sliderMax) {
    return new Parameter<>(
            key,
            symbol,
            name,
            help,
            new ParameterType.OptionalType<>(
                new ParameterType.DoubleType(0, 1e9, sliderMin, sliderMax)),
            Optional.<Double>empty())
        .withEffects(CHANGES_OBJECTIVE);
  }

  private static Parameter<Double> createStepParameter(
      String key, String symbol, String name, String help, double min, double sliderMin) {
    return new Parameter<>(
        key,
        symbol,
        name,
        help,
        new ParameterType.DoubleType(min, POSITIVE_INFINITY, sliderMin, 100),
        POSITIVE_INFINITY);
  }
}
