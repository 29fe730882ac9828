package org.kernelscope.experiment.learner;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetLoader;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.experiment.evaluation.TestResult;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSnapshot;

/** Learns kernels on the training set of a grid's dataset, and cross-validates them on it. */
final class TransformSweepEvaluator implements SweepEvaluator {
  private static final long MAX_PIXELS_FOR_PARALLEL_TRIALS = 1 << 20;

  private final DatasetReference reference;

  private final PreparedData baseData;
  private PreparedData cachedData;

  /**
   * The dataset loaded with {@code options}. {@code validator} is empty if it cannot be classified.
   */
  private record PreparedData(
      Settings options,
      TrainingData training,
      Optional<TrainingSetValidator> validator,
      StackPrefixCache stacks) {
    PreparedData(
        Settings options, TrainingData training, Optional<TrainingSetValidator> validator) {
      this(options, training, validator, new StackPrefixCache(training));
    }
  }

  TransformSweepEvaluator(SweepInputs inputs, ExecutionContext context) {
    reference = inputs.reference().orElseThrow();

    baseData = prepareData(inputs.dataset().orElseThrow(), inputs.getDataOptions(), context);
    cachedData = baseData;
  }

  @Override
  public TrialResult runTrial(
      Settings settings, ExecutionContext context, IterationListener listener) {
    PreparedData data = getOrLoadData(settings, context);
    TransformRun run = learnKernels(data, settings, context, listener);
    double sparsity = 100 * run.stack().layers().getLast().sparsity();
    if (data.validator().isEmpty()) {
      return new TrialResult(
          Map.of(SweepMetric.SPARSITY, sparsity), Map.of(), run.bank().toStack());
    }
    ClassificationResult score =
        data.validator().get().score(run.stack().listEnabledBanks(), settings, context);
    double loss = score.loss();
    double[] losses = score.computeImageLosses();
    int count = losses.length;
    double lossVariance =
        DoubleStream.of(losses).map(x -> (x - loss) * (x - loss)).sum() / Math.max(1, count - 1);
    // Agresti and Coull's estimate, which unlike the plain binomial one is not zero at 100 %.
    double accuracy = (score.accuracy() / 100 * count + 2) / (count + 4);
    return new TrialResult(
        Map.of(
            SweepMetric.VALIDATION,
            score.accuracy(),
            SweepMetric.SPARSITY,
            sparsity,
            SweepMetric.VALIDATION_LOSS,
            loss),
        Map.of(
            SweepMetric.VALIDATION,
            100 * Math.sqrt(accuracy * (1 - accuracy) / (count + 4)),
            SweepMetric.VALIDATION_LOSS,
            Math.sqrt(lossVariance / count)),
        run.bank().toStack());
  }

  @Override
  public Map<FeatureType, Double> validateBaselines(Settings settings, ExecutionContext context) {
    TrainingSetValidator validator = getOrLoadData(settings, context).validator().orElseThrow();
    Map<FeatureType, Double> accuracies = new EnumMap<>(FeatureType.class);
    for (FeatureType baseline : FeatureType.BASELINES) {
      try {
        accuracies.put(baseline, validator.score(baseline, settings, context).accuracy());
      } catch (InvalidInputException ignored) {
        // A control that does not fit in memory, such as raw pixels of large images, is omitted.
      }
    }
    return accuracies;
  }

  @Override
  public boolean prefersParallelTrials() {
    return baseData.training().preparedImages().images().pixelCount()
        <= MAX_PIXELS_FOR_PARALLEL_TRIALS;
  }

  @Override
  public OptionalDouble computeTestAccuracy(Settings settings, ExecutionContext context) {
    PreparedData data = getOrLoadData(settings, context);
    Dataset dataset = data.training().dataset();
    return OptionalDouble.of(
        TestResult.of(
                dataset,
                SplitResolver.createEvaluationSplits(dataset, data.options(), 1).getFirst(),
                learnKernels(data, settings, context, (_, _) -> {}).stack().listEnabledBanks(),
                settings,
                context)
            .score()
            .accuracy());
  }

  private static TransformRun learnKernels(
      PreparedData data, Settings settings, ExecutionContext context, IterationListener listener) {
    return data.stacks()
        .learn(
            settings,
            context,
            run -> {
              TransformSnapshot layer = run.stack().layers().getLast();
              listener.onIteration(
                  layer.iterationCount(), layer.settings().get(TransformParameters.ITERATIONS));
            });
  }

  private synchronized PreparedData getOrLoadData(Settings settings, ExecutionContext context) {
    Settings options =
        baseData.options().withValuesFrom(TransformLearnerType.PREPROCESSING_PARAMETERS, settings);
    if (options.equals(baseData.options())) {
      return baseData;
    }
    if (!options.equals(cachedData.options())) {
      cachedData =
          prepareData(
              DatasetLoader.open(
                  reference.source(),
                  options,
                  context.workers(),
                  context.cancellation(),
                  ProgressListener.NONE),
              options,
              context);
    }
    return cachedData;
  }

  private PreparedData prepareData(Dataset dataset, Settings options, ExecutionContext context) {
    var training =
        TrainingData.of(
            dataset,
            SplitResolver.findRequestedSplit(dataset, options),
            context.workers(),
            context.cancellation());
    try {
      return new PreparedData(
          options,
          training,
          Optional.of(
              new TrainingSetValidator(
                  dataset, SplitResolver.createEvaluationSplits(dataset, options, 1).getFirst())));
    } catch (InvalidInputException _) {
      return new PreparedData(options, training, Optional.empty());
    }
  }
}
