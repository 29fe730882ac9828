package org.kernelscope.experiment.learner;

import java.util.List;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.experiment.tree.TreeInputs;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.tree.learn.TreeParameters;

/** Convolutional trees: {@link LearnerType#TREES}. */
public final class TreeLearnerType implements LearnerType {
  TreeLearnerType() {}

  /** Returns the images that a dictionary may crop: the requested split's training set, or all. */
  public static ImageStack selectTrainingImages(Dataset dataset, Settings options) {
    return SplitResolver.findRequestedSplit(dataset, options)
        .map(split -> dataset.selectTrainingImages(split.training()))
        .orElse(dataset.images());
  }

  @Override
  public String name() {
    return "TREES";
  }

  @Override
  public String getKey() {
    return "trees";
  }

  @Override
  public String getDisplayName() {
    return "Trees";
  }

  @Override
  public Class<TreeRunResult> getResultClass() {
    return TreeRunResult.class;
  }

  @Override
  public List<Parameter<?>> getRunParameters() {
    return TreeRunResult.PARAMETERS;
  }

  @Override
  public List<Parameter<?>> getSweepParameters() {
    return getRunParameters();
  }

  @Override
  public List<SweepMetric> getMetrics() {
    return List.of(SweepMetric.SNR);
  }

  @Override
  public Settings.UpdateRule getUpdateRule() {
    return Settings::with;
  }

  @Override
  public boolean isApplicable(Parameter<?> parameter, Settings settings) {
    return TreeParameters.isApplicable(parameter, settings);
  }

  @Override
  public boolean requiresDataset(Settings settings) {
    return TreeParameters.isDictionary(settings);
  }

  @Override
  public Settings resolveDataOptions(Dataset dataset, Settings options) {
    return options;
  }

  @Override
  public SweepEvaluator createEvaluator(SweepInputs inputs, ExecutionContext context) {
    return new TreeSweepEvaluator(
        new TreeInputs(
            inputs.dataset().map(dataset -> selectTrainingImages(dataset, inputs.getDataOptions())),
            inputs.bank()));
  }
}
