package org.kernelscope.experiment.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;

/** Finds the settings in which runs differ. */
public final class RunDiff {
  private static final int MAX_DIFFERENCES_IN_NAME = 3;
  private static final String DATA_LABEL = "data";
  private static final String START_LABEL = "start";

  /** The value of a parameter of a layer that the run does not have. */
  private static final String ABSENT = "–";

  private RunDiff() {}

  /** One differing setting, with its value in each run. */
  public record Row(String label, List<String> values) {}

  public static <O extends RunResult<O>> List<Row> findDifferences(List<O> results) {
    List<Row> rows = new ArrayList<>();
    rows.add(
        createRow(
            DATA_LABEL,
            results,
            result -> result.data().map(DatasetReference::name).orElse("none")));
    for (Parameter<?> option : DataParameters.ALL) {
      rows.add(
          createRow(
              option.getShortName(),
              results,
              result ->
                  result
                      .data()
                      .map(DatasetReference::options)
                      .orElse(Settings.DEFAULTS)
                      .formatValue(option)));
    }
    List<Parameter<?>> redundant =
        listRedundantGammas(results.stream().map(RunResult::getSettings).toList());
    List<Settings> resolved = results.stream().map(RunResult::resolveSettings).toList();
    List<List<Parameter<?>>> parameters = results.stream().map(RunResult::getParameters).toList();
    for (Parameter<?> parameter : parameters.stream().flatMap(List::stream).distinct().toList()) {
      if (!redundant.contains(parameter)) {
        rows.add(
            new Row(
                parameter.getShortName(),
                IntStream.range(0, results.size())
                    .mapToObj(i ->
                        parameters.get(i).contains(parameter)
                            ? resolved.get(i).formatValue(parameter)
                            : ABSENT)
                    .toList()));
      }
    }
    rows.add(
        createRow(
            START_LABEL,
            results,
            result ->
                result
                    .findImportName()
                    .orElse(result.isRandomlyInitialized() ? "from the seed" : "continued")));
    return rows.stream()
        .filter(row ->
            row.values().stream().filter(value -> !ABSENT.equals(value)).distinct().count() > 1)
        .toList();
  }

  /**
   * Returns a short name that lists how {@code current} differs from {@code previous}, as in "β 0.8
   * · seed 2".
   */
  static <O extends RunResult<O>> String generateName(Optional<O> previous, O current) {
    String datasetName = current.data().map(DatasetReference::name).orElse("first");
    List<Row> rows =
        previous
            .map(previousResult -> findDifferences(List.of(previousResult, current)))
            .orElse(List.of());
    Optional<String> importName = current.findImportName();
    if (importName.isPresent() && !importName.equals(previous.flatMap(RunResult::findImportName))) {
      return importName.get();
    }
    if (previous.isEmpty() || rows.stream().anyMatch(row -> DATA_LABEL.equals(row.label()))) {
      return datasetName;
    }
    String changes =
        rows.stream()
            .filter(row -> !START_LABEL.equals(row.label()))
            .limit(MAX_DIFFERENCES_IN_NAME)
            .map(row -> row.label() + " " + row.values().getLast())
            .collect(Collectors.joining(" · "));
    return changes.isEmpty()
        ? (current.isRandomlyInitialized() ? "from the seed" : "continued")
        : changes;
  }

  /** Returns, for each layer, γ if any of the settings has γ₁ ≠ γ₂, and otherwise γ₁ and γ₂. */
  public static List<Parameter<?>> listRedundantGammas(List<Settings> allSettings) {
    List<Parameter<?>> redundant = new ArrayList<>();
    for (int layer = 1; layer <= LayerParameters.MAX_LAYERS; layer++) {
      Parameter<Double> gamma1 = LayerParameters.forLayer(TransformParameters.GAMMA1, layer);
      Parameter<Double> gamma2 = LayerParameters.forLayer(TransformParameters.GAMMA2, layer);
      redundant.addAll(
          allSettings.stream()
                  .allMatch(settings -> settings.get(gamma1).equals(settings.get(gamma2)))
              ? List.of(gamma1, gamma2)
              : List.of(LayerParameters.forLayer(TransformParameters.GAMMA, layer)));
    }
    return redundant;
  }

  private static <O> Row createRow(String label, List<O> results, Function<O, String> formatter) {
    return new Row(label, results.stream().map(formatter).toList());
  }
}
