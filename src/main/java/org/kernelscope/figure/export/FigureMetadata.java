package org.kernelscope.figure.export;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kernelscope.core.AppInfo;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.figure.page.RecordingSurface;

/** A figure's provenance as ordered key-value pairs, which exported files embed. */
public record FigureMetadata(Map<String, String> entries) {
  public static final FigureMetadata EMPTY = new FigureMetadata(Map.of());

  /** The values of these parameters, and the seed. */
  public static FigureMetadata of(Settings settings, List<? extends Parameter<?>> parameters) {
    return EMPTY
        .with("Settings", formatSettings(settings, parameters))
        .with("Seed", settings.toText(Parameter.SEED));
  }

  /** The settings, dataset and initialisation of a run. */
  public static FigureMetadata of(RunResult<?> result) {
    FigureMetadata settings = of(result.getSettings(), result.getParameters());
    return result
        .data()
        .map(settings::withDataset)
        .orElse(settings)
        .with(
            "Start",
            result.isRandomlyInitialized()
                ? "the seed"
                : "an earlier result, kept in the workspace");
  }

  /** Merges the metadata of panels. A value that differs between them is listed for each. */
  public static FigureMetadata merge(List<FigureMetadata> panels) {
    FigureMetadata joined = EMPTY;
    for (String key :
        panels.stream().flatMap(o -> o.entries.keySet().stream()).distinct().toList()) {
      List<String> values = panels.stream().map(o -> o.entries.getOrDefault(key, "")).toList();
      String perPanel =
          IntStream.range(0, values.size())
              .mapToObj(i -> "(" + (i + 1) + ") " + values.get(i))
              .collect(Collectors.joining("; "));
      joined =
          joined.with(key, values.stream().distinct().count() == 1 ? values.getFirst() : perPanel);
    }
    return joined;
  }

  public FigureMetadata withDataset(DatasetReference data) {
    return withDataset(data.name(), data.hash())
        .with("DataOptions", formatNonDefaults(data.options(), DataParameters.ALL));
  }

  /** With this program's name and version. */
  public FigureMetadata withSoftwareVersion() {
    return with("Software", "Kernelscope " + AppInfo.getVersion());
  }

  public FigureMetadata withDataset(String dataName, String hash) {
    return with("Data", dataName).with("DataHash", hash);
  }

  /** The key is one word in Latin letters. An empty value is left out. */
  public FigureMetadata with(String key, String value) {
    Map<String, String> updated = new LinkedHashMap<>(entries);
    updated.put(key, RecordingSurface.toPrintable(value));
    updated.remove(key, "");
    return new FigureMetadata(Collections.unmodifiableMap(updated));
  }

  List<String> toLines() {
    return entries.entrySet().stream()
        .map(entry -> entry.getKey() + ": " + entry.getValue())
        .toList();
  }

  /** Only the values that are not the defaults. */
  static String formatNonDefaults(Settings settings, List<? extends Parameter<?>> parameters) {
    return formatSettings(
        settings,
        parameters.stream()
            .filter(p -> settings.differsIn(Settings.DEFAULTS, List.of(p)))
            .toList());
  }

  private static String formatSettings(Settings settings, List<? extends Parameter<?>> parameters) {
    return parameters.stream()
        .filter(parameter -> !parameter.equals(Parameter.SEED))
        .map(parameter -> parameter.key() + "=" + settings.toText(parameter))
        .collect(Collectors.joining(" "));
  }
}
