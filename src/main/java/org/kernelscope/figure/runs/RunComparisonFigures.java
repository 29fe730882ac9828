package org.kernelscope.figure.runs;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.experiment.history.RunDiff;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunLabels;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.figure.TableFigure;

/** Figures that compare several runs. */
public record RunComparisonFigures<O extends RunResult<O>>(List<RunEntry<O>> runs) {
  /** The number of distinguishable series colours. */
  public static final int MAX_RUNS = 7;

  public static <O extends RunResult<O>> RunComparisonFigures<O> ofLast(List<RunEntry<O>> runs) {
    return new RunComparisonFigures<>(
        runs.subList(Math.max(0, runs.size() - MAX_RUNS), runs.size()));
  }

  public MatchedBanksFigure createMatchedBanks() {
    List<String> labels = RunLabels.listLabels(runs);
    return MatchedBanksFigure.of(
        IntStream.range(0, runs.size())
            .mapToObj(i -> runs.get(i).withName(labels.get(i)).formatTitle())
            .toList(),
        runs.stream().map(run -> run.result().getLearnedImages()).toList());
  }

  /** Returns one column per run: the settings that differ, the iteration count and the score. */
  public TableFigure createDifferenceTable() {
    List<RunDiff.Row> rows = new ArrayList<>();
    rows.add(new RunDiff.Row("", runs.stream().map(run -> "#" + run.id()).toList()));
    rows.addAll(RunDiff.findDifferences(runs.stream().map(RunEntry::result).toList()));
    rows.add(
        new RunDiff.Row(
            "iterations",
            runs.stream().map(run -> Integer.toString(run.result().getIterationCount())).toList()));
    rows.add(
        new RunDiff.Row("score", runs.stream().map(run -> run.result().formatScore()).toList()));
    List<String> scoring =
        runs.stream()
            .map(run ->
                run.result().findValidation().map(ValidationScore::describeSettings).orElse(""))
            .toList();
    if (scoring.stream().anyMatch(text -> !text.isEmpty())) {
      rows.add(new RunDiff.Row("scored with", scoring));
    }
    List<List<String>> lines =
        rows.stream()
            .map(row ->
                IntStream.rangeClosed(0, runs.size())
                    .mapToObj(i -> i == 0 ? row.label() : row.values().get(i - 1))
                    .toList())
            .toList();
    return new TableFigure(lines.getFirst(), lines.subList(1, lines.size()));
  }
}
