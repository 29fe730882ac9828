package org.kernelscope.experiment.learner;

import java.util.List;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.transform.stack.LayerParameters;

/** Convolutional transform learning: {@link LearnerType#KERNELS}. */
public final class TransformLearnerType implements LearnerType {
  /** The data options that a sweep can vary, since they change neither the labels nor the split. */
  public static final List<Parameter<?>> PREPROCESSING_PARAMETERS =
      List.of(DataParameters.RESIZE, DataParameters.TILE, DataParameters.COLOR);

  TransformLearnerType() {}

  @Override
  public String name() {
    return "KERNELS";
  }

  @Override
  public String getKey() {
    return "kernels";
  }

  @Override
  public String getDisplayName() {
    return "Kernels";
  }

  @Override
  public Class<TransformRunResult> getResultClass() {
    return TransformRunResult.class;
  }

  @Override
  public List<Parameter<?>> getRunParameters() {
    return TransformRunResult.PARAMETERS;
  }

  @Override
  public List<Parameter<?>> getSweepParameters() {
    return Stream.of(
            getRunParameters(),
            List.of(ClassifyParameters.CLASSIFIER),
            ClassifyParameters.SCORING_PARAMETERS,
            PREPROCESSING_PARAMETERS)
        .<Parameter<?>>flatMap(List::stream)
        .filter(parameter -> !LayerParameters.FREEZE_FLAGS.contains(parameter))
        .toList();
  }

  @Override
  public List<SweepMetric> getMetrics() {
    return List.of(SweepMetric.VALIDATION, SweepMetric.SPARSITY, SweepMetric.VALIDATION_LOSS);
  }

  @Override
  public Settings.UpdateRule getUpdateRule() {
    return LayerParameters::applyChange;
  }

  @Override
  public boolean isApplicable(Parameter<?> parameter, Settings settings) {
    return parameter.getLayer() <= settings.get(LayerParameters.LAYERS);
  }

  @Override
  public boolean requiresDataset(Settings settings) {
    return true;
  }

  @Override
  public Settings resolveDataOptions(Dataset dataset, Settings options) {
    return SplitResolver.withDefaultSplit(dataset, options);
  }

  @Override
  public SweepEvaluator createEvaluator(SweepInputs inputs, ExecutionContext context) {
    return new TransformSweepEvaluator(inputs, context);
  }
}
