package org.kernelscope.experiment.history;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.data.options.DataParameters;

/** Names runs by the settings in which they differ, for legends and panel headings. */
public final class RunLabels {
  private static final int MAX_DIFFERENCES = 3;
  private static final String START_LABEL = "start";

  /** The settings whose values need no label. */
  private static final Set<String> SELF_EXPLANATORY = Set.of("data", "solver", START_LABEL);

  private RunLabels() {}

  /** Returns a distinct label such as "γ = 0.1" for each run. A name that the user gave is kept. */
  public static <O extends RunResult<O>> List<String> listLabels(List<RunEntry<O>> runs) {
    List<RunDiff.Row> differences =
        RunDiff.findDifferences(runs.stream().map(RunEntry::result).toList());
    List<RunDiff.Row> rows =
        differences.stream()
            .filter(row -> differences.size() == 1 || !START_LABEL.equals(row.label()))
            .limit(MAX_DIFFERENCES)
            .toList();
    List<String> labels =
        IntStream.range(0, runs.size())
            .mapToObj(i ->
                rows.isEmpty() || isNamedByUser(runs.get(i))
                    ? runs.get(i).name()
                    : rows.stream()
                        .map(row -> formatSetting(row.label(), row.values().get(i)))
                        .collect(Collectors.joining(", ")))
            .toList();
    return IntStream.range(0, runs.size())
        .mapToObj(i ->
            labels.get(i)
                + (Collections.frequency(labels, labels.get(i)) > 1
                    ? " (#" + runs.get(i).id() + ")"
                    : ""))
        .toList();
  }

  /** Returns "γ = 0.1", or the value alone if it explains itself, as a solver's name does. */
  public static String formatSetting(String label, String value) {
    return SELF_EXPLANATORY.contains(label) ? value : label + " = " + value;
  }

  /** Tests the name against those that {@link RunDiff#generateName} can return for this run. */
  private static <O extends RunResult<O>> boolean isNamedByUser(RunEntry<O> run) {
    O result = run.result();
    Stream<String> changes =
        Stream.concat(
            result.getParameters().stream()
                .map(parameter ->
                    parameter.getShortName()
                        + " "
                        + result.resolveSettings().formatValue(parameter)),
            result.data().stream()
                .flatMap(data ->
                    DataParameters.ALL.stream()
                        .map(option ->
                            option.getShortName() + " " + data.options().formatValue(option))));
    Set<String> generatedParts =
        Stream.concat(
                changes,
                Stream.of(
                    RunDiff.generateName(Optional.empty(), result), "from the seed", "continued"))
            .collect(Collectors.toSet());
    return !generatedParts.contains(run.name())
        && !generatedParts.containsAll(List.of(run.name().split(" · ", -1)));
  }
}
