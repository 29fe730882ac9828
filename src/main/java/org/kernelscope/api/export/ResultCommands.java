package org.kernelscope.api.export;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.experiment.evaluation.RepeatedSplit;
import org.kernelscope.experiment.history.CommandLineBuilder;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.history.RunDiff;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.experiment.tree.inputs.AtomReader;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.tree.learn.TreeParameters;

/**
 * Formats the shell commands that reproduce results. Each method throws an {@link
 * InvalidInputException} if it cannot write a file that its command reads.
 *
 * @param directory receives the kernels that the commands read
 */
public record ResultCommands(Path directory) {
  private static final String PER_CLASS_RULE = "\\d+\\W*per\\W*class";

  /**
   * Reproduces a run's kernels.
   *
   * @param run the run
   * @return a {@code learn} command
   */
  public String formatRun(TransformRunResult run) {
    var command = new CommandLineBuilder("learn").addDataset(run.dataset());
    addKernelOptions(
        command, run.getSettings(), InitialKernels.ofBanks(run.stack().listWarmStarts()));
    return command.addOption("out", "results").toString();
  }

  /**
   * Reproduces a validation score and those of its controls.
   *
   * @param data the dataset and its split
   * @param settings the run's settings, with the read-out and the classifier
   * @param banks the scored banks, or none if learning from the seed gives them
   * @return a {@code validate} command
   */
  public String formatValidation(DatasetReference data, Settings settings, List<KernelBank> banks) {
    return createScoreCommand("validate", data, settings, banks).toString();
  }

  /**
   * Reproduces a test score.
   *
   * @param data the dataset and its split
   * @param settings the run's settings, with the read-out and the classifier
   * @param banks the scored banks, or none if learning from the seed gives them
   * @return a {@code classify} command
   */
  public String formatTest(DatasetReference data, Settings settings, List<KernelBank> banks) {
    return createScoreCommand("classify", data, settings, banks)
        .addOption("features", "learned")
        .addOption(RepeatedSplit.REPEATS.key(), "1")
        .toString();
  }

  /**
   * Reproduces a comparison or a learning curve, in full even if it was cancelled.
   *
   * @param comparison the comparison
   * @return a {@code classify} command
   */
  public String formatComparison(ComparisonRecord comparison) {
    if (comparison.usesImportedKernels() && comparison.initialKernels().isEmpty()) {
      throw new InvalidInputException(
          "This comparison was saved without the kernels that it started from. Import them, and compare again.");
    }
    DatasetReference data = comparison.data();
    List<MethodResult> results = comparison.results();
    var command =
        new CommandLineBuilder("classify")
            .addDataset(
                new DatasetReference(
                    data.name(),
                    data.source(),
                    data.options().with(DataParameters.SPLIT, findSplitRules(comparison)),
                    data.hash()))
            .addOption(
                "features",
                joinKeys(
                    results.stream()
                        .filter(result -> result.bankName().isEmpty())
                        .map(result -> result.features().key()),
                    "none"))
            .addOption(
                "classifier",
                joinKeys(
                    results.stream()
                        .map(MethodResult::classifier)
                        .filter(ClassifierType.GENERAL_PURPOSE::contains)
                        .map(ClassifierType::key),
                    "all"));
    Stream.of(
            List.of(RepeatedSplit.REPEATS, MethodComparison.TUNE),
            ClassifyParameters.SCORING_PARAMETERS,
            ClassifyParameters.BASELINE_PARAMETERS)
        .forEach(parameters -> command.addNonDefaultOptions(comparison.settings(), parameters));
    addKernelOptions(command, comparison.settings(), comparison.initialKernels());
    for (NamedBank bank : comparison.banks()) {
      command.addOption("bank", bank.name() + "=" + writeKernels(bank.kernels()));
    }
    return command.toString();
  }

  /**
   * Reproduces a sweep.
   *
   * @param grid the grid, with its dataset
   * @param targetBank the kernels that a sweep of trees took as its target, if they are known
   * @return a {@code sweep} command
   */
  public String formatSweep(ParameterGrid grid, Optional<KernelBank> targetBank) {
    var command = new CommandLineBuilder("sweep");
    grid.data().ifPresent(command::addDataset);
    for (SweepAxis axis : grid.axes()) {
      Stream<String> values =
          axis.values().stream()
              .map(value ->
                  axis.parameter().equals(TreeParameters.TARGET)
                      ? resolveTarget(value, targetBank)
                      : value);
      // A semicolon always separates values, whereas a comma or a space may be part of one.
      command.addOption(
          "vary",
          values.collect(
              Collectors.joining(
                  ";", axis.parameter().key() + "=", axis.values().size() == 1 ? ";" : "")));
    }
    Settings settings = grid.baseSettings();
    settings =
        settings
            .with(
                TreeParameters.TARGET,
                resolveTarget(settings.get(TreeParameters.TARGET), targetBank))
            .with(ParameterGrid.REPEATS, grid.repeatCount());
    List<Parameter<?>> parameters =
        Stream.concat(
                grid.learnerType().getSweepParameters().stream(), Stream.of(ParameterGrid.REPEATS))
            .filter(parameter -> !TransformLearnerType.PREPROCESSING_PARAMETERS.contains(parameter))
            .toList();
    return addSettings(command, settings, parameters).toString();
  }

  private CommandLineBuilder createScoreCommand(
      String name, DatasetReference data, Settings settings, List<KernelBank> banks) {
    Settings frozen =
        InitialKernels.ofBanks(banks)
            .map(kernels ->
                kernels
                    .applyTo(KernelMask.clear(settings), true)
                    .with(LayerParameters.LAYERS, banks.size()))
            .orElse(settings);
    var command = new CommandLineBuilder(name).addDataset(data);
    addKernelOptions(command, frozen, InitialKernels.ofBanks(banks));
    return command
        .addOption(ClassifyParameters.CLASSIFIER, settings)
        .addNonDefaultOptions(
            settings,
            ValidationScore.PARAMETERS.stream()
                .filter(parameter -> !parameter.equals(ClassifyParameters.CLASSIFIER))
                .toList());
  }

  private void addKernelOptions(
      CommandLineBuilder command, Settings settings, Optional<InitialKernels> initial) {
    List<Parameter<?>> parameters =
        TransformRun.listParameters(settings).stream()
            .filter(parameter -> !LayerParameters.FREEZE_FLAGS.contains(parameter))
            .toList();
    addSettings(command, settings, parameters);
    initial.ifPresent(kernels -> {
      command.addOption("init", writeKernels(kernels).toString());
      // The depth defaults to the file's, and a later layer's flag to the first layer's.
      if (!kernels.laterBanks().isEmpty() && settings.get(LayerParameters.LAYERS) == 1) {
        command.addOption(LayerParameters.LAYERS, settings);
      }
      boolean isFrozen = settings.get(TransformParameters.FREEZE);
      command.addNonDefaultOptions(settings, List.of(TransformParameters.FREEZE));
      LayerParameters.FREEZE_FLAGS.stream()
          .limit(Math.min(kernels.listBanks().size(), settings.get(LayerParameters.LAYERS)))
          .filter(flag -> settings.get(flag) != isFrozen)
          .forEach(flag -> command.addOption(flag, settings));
    });
  }

  private static CommandLineBuilder addSettings(
      CommandLineBuilder command, Settings settings, List<Parameter<?>> parameters) {
    List<Parameter<?>> redundant = RunDiff.listRedundantGammas(List.of(settings));
    return command.addNonDefaultOptions(
        settings, parameters.stream().filter(parameter -> !redundant.contains(parameter)).toList());
  }

  /** A learning curve chooses its own rules, which are then only in the names of its series. */
  private static Optional<String> findSplitRules(ComparisonRecord comparison) {
    List<String> names = comparison.results().stream().map(MethodResult::split).distinct().toList();
    return names.stream().allMatch(name -> name.matches(PER_CLASS_RULE))
        ? Optional.of(
            names.stream().map(name -> name.replace(' ', '-')).collect(Collectors.joining(",")))
        : comparison
            .settings()
            .get(RepeatedSplit.SPLITS)
            .or(() -> comparison.data().options().get(DataParameters.SPLIT));
  }

  private static String joinKeys(Stream<String> keys, String fallback) {
    String list = keys.distinct().collect(Collectors.joining(","));
    return list.isEmpty() ? fallback : list;
  }

  private String resolveTarget(String target, Optional<KernelBank> targetBank) {
    if (!TreeParameters.KERNELS.equalsIgnoreCase(target)) {
      return target;
    }
    KernelBank bank =
        targetBank.orElseThrow(() ->
            new InvalidInputException(
                "This sweep was saved without the kernels that were its target."));
    Path file = createPath("atoms-", bank.hashCode(), bank);
    List<CenteredGrid> atoms = AtomReader.of(bank);
    Size2D size = bank.shape().size();
    ArrayWriter.write(
        file, "atoms", CenteredGrid.concatenate(atoms), atoms.size(), size.height(), size.width());
    return file.toString();
  }

  private Path writeKernels(InitialKernels kernels) {
    Path file = createPath("", kernels.hashCode(), kernels.bank());
    kernels.write(file);
    return file;
  }

  /**
   * The name depends on the content, so that a later command never changes an earlier one's input.
   */
  private Path createPath(String prefix, int contentHash, KernelBank bank) {
    HexFormat hex = HexFormat.of();
    return directory
        .resolve(
            prefix
                + hex.toHexDigits(contentHash)
                + hex.toHexDigits(Arrays.hashCode(bank.kernel(0)))
                + ".npy")
        .toAbsolutePath();
  }
}
