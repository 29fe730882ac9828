package org.kernelscope.workspace.format;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.core.io.Json;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.tree.TreeRunResult;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives workspaces and lessons of format 1 the meaning that they had in release 1.0.0.
 *
 * <p>A new parameter whose default changes results needs an entry in {@link #DEFAULTS}, with the
 * value that reproduces the earlier behaviour.
 */
public final class Format1Migration {
  /** The defaults of 1.0.0, for the settings that a file omits. Never change an existing value. */
  public static final Settings DEFAULTS = parseDefaults();

  private Format1Migration() {}

  /** Rewrites the index of a format 1 workspace, in place, as format 2. */
  public static void migrate(ObjectNode index) {
    // Format 1 omitted this section when all of its settings were at their defaults.
    index.withObjectProperty("scoring").withObjectProperty("settings");
    migrateDatasets(index);
  }

  /**
   * Converts a dataset's options.
   *
   * @param source the saved source of the dataset
   * @param settings the settings that were saved beside it
   */
  public static Map<String, String> migrateDataOptions(
      String source, Map<String, String> options, Map<String, String> settings) {
    Map<String, String> migrated = new TreeMap<>(options);
    if (BuiltInDataset.findBySource(source).isEmpty()) {
      migrated.put(DataParameters.LEGACY_READING.key(), "true");
    }
    // The seed of a run also drew its split.
    migrated.put(DataParameters.SPLIT_SEED.key(), settings.getOrDefault(Parameter.SEED.key(), "1"));
    return migrated;
  }

  private static void migrateDatasets(JsonNode node) {
    if (node.path("data") instanceof ObjectNode data) {
      data.set(
          "options",
          Json.MAPPER.valueToTree(
              migrateDataOptions(
                  data.required("source").asString(),
                  toMap(data.required("options")),
                  toMap(node.required("settings")))));
    }
    node.forEach(Format1Migration::migrateDatasets);
  }

  private static Map<String, String> toMap(JsonNode node) {
    return Json.MAPPER.treeToValue(node, new TypeReference<>() {});
  }

  private static Settings parseDefaults() {
    Settings defaults =
        withValues(
            Settings.DEFAULTS,
            ComparisonRecord.PARAMETERS,
            """
            size=auto kernels=auto lambda=1 mu=0.3 beta=0.5 solver=accelerated gamma=inf gamma1=inf
            gamma2=inf padding=mirror zero-mean=true iterations=500 tolerance=0.001 seed=1
            classifier=ridge splits=auto repeats=auto tune=false readout=pooled cell=auto augment=true
            svm-c=100 ridge=auto components=128 tl-mu=1 tl-beta=0.1 atoms=128 atoms-used=32 epochs=30
            learning-rate=0.001 dropout=0.5 unit-response=false energy=0 locality=0 eta=0
            """);
    defaults =
        withValues(
            defaults,
            TreeRunResult.PARAMETERS,
            """
            target=curvelets tree=auto support=auto depth=auto dilation=auto fit=auto grid=auto
            spikes=20 codes=auto noise=inf sparsity=0.1 crops=auto solver=lbfgs iterations=auto
            move-taps=0 starts=auto
            """);
    return withValues(
        defaults,
        DataParameters.ALL,
        """
        shape=auto resize=auto tile=auto transpose=false colour=false as-channels=false
        count-axis=auto images=auto labels=auto groups=auto split=auto split-seed=1 roles=auto
            channel-scaling=auto keep-outliers=false legacy-reading=false
        """);
  }

  private static Settings withValues(
      Settings base, List<Parameter<?>> parameters, String assignments) {
    return SettingsCodec.read(
        base,
        Stream.of(assignments.strip().split("\\s+"))
            .map(assignment -> assignment.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])),
        parameters);
  }
}
