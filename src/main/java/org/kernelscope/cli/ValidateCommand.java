package org.kernelscope.cli;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.api.Classification;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.KernelLearning;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.model.kernels.InitialKernels;

/** {@code kernelscope validate}: the window's live score. */
final class ValidateCommand implements Command {
  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition(
            "validate",
            "Cross-validates kernels and their controls within the training set. It reads no test image.")
        .addDataOperand(true)
        .addGroup("Kernels", KernelOptions.ALL)
        .addGroup("Classify", ValidationScore.PARAMETERS)
        .addGroup("Data", DataParameters.ALL)
        .addCommonOptions();
  }

  @Override
  public CommandOutput run(CommandContext context) {
    Settings settings = KernelOptions.parseScoringSettings(context, ValidationScore.PARAMETERS);
    KernelOptions.checkLayerOptions(context, settings);
    DataSource opened = context.openData();
    DataSource data =
        opened.withOptions(SplitResolver.withDefaultSplit(opened.dataset(), opened.options()));
    ExecutionContext execution = context.getExecutionContext();
    var classification = new Classification(data, execution);
    TrainTestSplit split = classification.resolveSplit();
    Optional<InitialKernels> initial =
        KernelOptions.findInitialKernels(context, data.dataset().images());
    Settings shaped = initial.map(kernels -> kernels.applyShapes(settings)).orElse(settings);
    TransformRunResult run =
        KernelLearning.of(data, execution)
            .learn(
                shaped,
                initial,
                execution,
                partial ->
                    context.getProgressListener().report(partial.stack().formatStatus(), -1));

    Map<FeatureType, ClassificationResult> scores = new EnumMap<>(FeatureType.class);
    ClassificationResult learned =
        classification.validate(run.stack().listEnabledBanks(), split, shaped);
    scores.put(FeatureType.LEARNED, learned);
    Map<String, Double> baselines = new LinkedHashMap<>();
    for (FeatureType baseline : FeatureType.BASELINES) {
      ClassificationResult score = classification.validate(baseline, split, shaped);
      scores.put(baseline, score);
      baselines.put(baseline.key(), score.accuracy());
    }
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("Features", "Validation accuracy, % ± SE")));
    scores.forEach((features, score) ->
        rows.add(
            List.of(
                features.getDisplayName(),
                String.format(
                    Locale.ROOT, "%.1f ± %.1f", score.accuracy(), score.standardError()))));
    return new CommandOutput()
        .putJson("validation", learned.accuracy())
        .putJson("standard_error", learned.standardError())
        .putJson("baselines", baselines)
        .addField("Split", split.name())
        .addField("Classifier", settings.get(ClassifyParameters.CLASSIFIER).getDisplayName())
        .addTable(rows);
  }
}
