package org.kernelscope.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.ParameterSweep;
import org.kernelscope.api.ResultDirectory;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.experiment.sweep.GridPointResult;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.experiment.sweep.SweepTable;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.tree.learn.TreeParameters;

/** {@code kernelscope sweep}. */
final class SweepCommand implements Command {

  private static final Parameter<Optional<String>> OUT =
      CommandDefinition.createOutputOption(
          "The directory for " + String.join(" and ", ParameterSweep.FILE_NAMES));
  private static final Parameter<Optional<String>> VARY =
      Parameter.ofOptional(
          "vary",
          "Vary",
          "An option's name and its values, as in beta=0.03..3:8 or mu=0.1,1,10; give one or two",
          new ParameterType.StringType("NAME=VALUES"));
  private static final List<Parameter<?>> SCORING =
      Stream.concat(
              Stream.of(ClassifyParameters.CLASSIFIER),
              ClassifyParameters.SCORING_PARAMETERS.stream())
          .toList();

  /** The options that only trees have. Setting or varying one selects the tree learner. */
  private static final List<Parameter<?>> TREES_ONLY =
      TreeParameters.ALL.stream()
          .filter(parameter ->
              KernelOptions.ALL.stream().noneMatch(other -> other.key().equals(parameter.key())))
          .toList();

  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition(
            "sweep",
            "Runs a grid of one or two parameters. Kernels are validated, and the best is tested. With no DATA, or with an option of trees, trees are fitted and measured by SNR.")
        .addDataOperand(false)
        .addGroup("Sweep", List.of(VARY, ParameterGrid.REPEATS))
        .addGroup(
            "Kernels",
            KernelOptions.ALL.stream()
                .filter(option ->
                    !option.equals(KernelOptions.INIT)
                        && !LayerParameters.FREEZE_FLAGS.contains(option))
                .toList())
        .addGroup("Classify", SCORING)
        .addGroup("Trees, with --solver and --iterations", TREES_ONLY)
        .addGroup("Data", DataParameters.ALL)
        .addCommonOptions(OUT);
  }

  @Override
  public CommandOutput run(CommandContext context) {
    ParameterGrid grid = parseGrid(context);
    Optional<ResultDirectory> directory =
        context.openResultDirectory(OUT, ParameterSweep.FILE_NAMES);
    Optional.of(grid.findWarning())
        .filter(text -> !text.isEmpty())
        .ifPresent(context::printWarning);
    Optional<DataSource> data = context.getOperand().map(_ -> context.openData());

    long startNanos = System.nanoTime();
    var runner = new ParameterSweep(grid, data, Optional.empty(), context.getExecutionContext());
    runner.findLeakageWarning().ifPresent(context::printWarning);
    SweepResult sweep =
        context.runInterruptibly(onPartial -> {
          SweepResult validated =
              runner.run(
                  List.of(),
                  context.getProgressListener(),
                  partial -> {
                    if (!partial.getAvailableMetrics().isEmpty()) {
                      onPartial.accept(partial);
                    }
                  });
          return validated
              .findBestCell()
              .map(best -> runner.evaluateOnTestSet(validated, best))
              .orElse(validated);
        });
    if (sweep.getAvailableMetrics().isEmpty()) {
      throw new InvalidInputException(
          "No cell could run. " + sweep.findCell(0).orElseThrow().errorMessage());
    }
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    directory.ifPresent(output -> ParameterSweep.save(sweep, output));
    return createOutput(sweep, seconds);
  }

  private static ParameterGrid parseGrid(CommandContext context) {
    List<String> axisTexts = context.getRawValues(VARY);
    Predicate<Parameter<?>> isUsed =
        option ->
            context.isSpecified(option)
                || axisTexts.stream().anyMatch(text -> text.startsWith(option.key() + "="));
    boolean hasTreeOption = TREES_ONLY.stream().anyMatch(isUsed);
    LearnerType learnerType =
        hasTreeOption || context.getOperand().isEmpty() ? LearnerType.TREES : LearnerType.KERNELS;
    for (LearnerType other : LearnerType.ALL) {
      for (Parameter<?> option : other.getSweepParameters()) {
        if (isUsed.test(option)
            && !DataParameters.ALL.contains(option)
            && learnerType.getSweepParameters().stream()
                .noneMatch(own -> own.key().equals(option.key()))) {
          throw new InvalidInputException(
              "%s belongs to a sweep of %s, which %s."
                  .formatted(
                      option.key(),
                      other.getKey(),
                      hasTreeOption ? "takes no option of trees" : "needs DATA"));
        }
      }
    }
    List<SweepAxis> axes =
        axisTexts.stream()
            .map(text -> SweepAxis.parse(text, learnerType.getSweepParameters()))
            .toList();
    return new ParameterGrid(
        learnerType,
        Optional.empty(),
        switch (learnerType) {
          case TransformLearnerType _ -> parseKernelSettings(context);
          case TreeLearnerType _ -> parseTreeSettings(context);
        },
        axes,
        context.get(ParameterGrid.REPEATS));
  }

  private static Settings parseKernelSettings(CommandContext context) {
    return KernelOptions.parseScoringSettings(context, SCORING)
        .withValuesFrom(TransformLearnerType.PREPROCESSING_PARAMETERS, context.getDataSettings());
  }

  private static Settings parseTreeSettings(CommandContext context) {
    Settings start =
        context.getOperand().isPresent()
            ? Settings.DEFAULTS.with(TreeParameters.TARGET, TreeParameters.DATASET)
            : Settings.DEFAULTS;
    return context.getSettings(start, Settings::with, TreeParameters.ALL);
  }

  private static CommandOutput createOutput(SweepResult sweep, double seconds) {
    var table = new SweepTable(sweep);
    SweepMetric metric = sweep.getAvailableMetrics().getFirst();
    Optional<Map<String, Object>> best = sweep.findBestCell().map(table::getRow);
    sweep.testScore().ifPresent(test -> best.orElseThrow().put("test", test.accuracy()));
    Map<String, Double> baselines = new TreeMap<>();
    sweep.baselines().forEach((type, accuracy) -> baselines.put(type.key(), accuracy));
    var output =
        new CommandOutput()
            .putJson("cells", table.getRows())
            .putJson("best", best)
            .putJson("baselines", baselines)
            .putJson("seconds", seconds)
            .addField(
                "Sweep",
                sweep.grid().formatTitle()
                    + ", "
                    + NumberFormats.formatCount(sweep.grid().getCellCount(), "cell")
                    + " in "
                    + NumberFormats.formatRounded(seconds, 2)
                    + " s")
            .addField(
                "Shown",
                metric.getAxisLabel()
                    + (sweep.grid().repeatCount() > 1
                        ? ", mean ± standard deviation over the seeds"
                        : ""))
            .addField(
                "Best",
                sweep
                    .findBestCell()
                    .map(cell ->
                        sweep.grid().describeCell(cell)
                            + ": "
                            + sweep.findStatistics(cell, metric).orElseThrow()
                            + sweep
                                .findStatistics(cell, SweepMetric.VALIDATION_LOSS)
                                .map(loss -> ", with the lowest validation loss, " + loss)
                                .orElse(""))
                    .orElse("none, as this data cannot be classified"));
    sweep
        .testScore()
        .ifPresent(test ->
            output.addField(
                "Its test accuracy", NumberFormats.formatRounded(test.accuracy(), 3) + " %"));
    if (!baselines.isEmpty()) {
      output.addField("Controls", sweep.formatBaselines());
    }
    output.addTable(formatGrid(sweep, metric));
    if (best.isPresent()) {
      output.addParagraph(
          "*: its "
              + sweep.getRankingMetric().getName()
              + " is within one standard error of the best.");
    }
    sweep.cells().values().stream()
        .map(GridPointResult::errorMessage)
        .filter(message -> !message.isEmpty())
        .distinct()
        .sorted()
        .forEach(message -> output.addParagraph("×: " + message));
    return output;
  }

  private static List<List<String>> formatGrid(SweepResult sweep, SweepMetric metric) {
    ParameterGrid grid = sweep.grid();
    List<List<String>> rows = new ArrayList<>();
    Set<Integer> cellsWithinNoise = sweep.findCellsWithinNoise();
    SweepAxis columnAxis = grid.axes().getFirst();
    SweepAxis rowAxis = grid.axes().getLast();
    for (int row = -1; row < grid.getRowCount(); row++) {
      List<String> cells = new ArrayList<>();
      cells.add(
          row < 0
              ? columnAxis.parameter().getShortName()
              : rowAxis.equals(columnAxis)
                  ? ""
                  : rowAxis.parameter().getShortName() + " " + rowAxis.formatValue(row));
      for (int column = 0; column < grid.getColumnCount(); column++) {
        int index = row * grid.getColumnCount() + column;
        cells.add(
            row < 0
                ? columnAxis.formatValue(column)
                : sweep
                    .findStatistics(index, metric)
                    .map(value -> value + (cellsWithinNoise.contains(index) ? "*" : ""))
                    .orElse(sweep.findCell(index).isPresent() ? "×" : "–"));
      }
      rows.add(cells);
    }
    return rows;
  }
}
