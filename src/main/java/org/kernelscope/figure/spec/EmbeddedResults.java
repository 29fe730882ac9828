package org.kernelscope.figure.spec;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.convergence.CostComparison;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.DepthScores;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.evaluation.TestResult;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.sweep.SweepResult;

/**
 * A specification's copy of results that later work would replace, so that its figure never
 * changes. A specification with no embedded results uses the workspace's latest.
 *
 * @param scores the method's score, followed by any others that {@link #ofValidation} adds
 * @param runs the runs as they were drawn, which outlive their deletion from the history
 * @param costs the measured cost curves, whose times no later run would reproduce
 */
public record EmbeddedResults(
    List<TestRecord> scores,
    Optional<ComparisonRecord> comparison,
    Optional<SweepResult> sweep,
    List<RunEntry<?>> runs,
    Optional<CostComparison> costs) {
  public static final EmbeddedResults EMPTY = of(List.of());

  public static EmbeddedResults of(List<TestRecord> scores) {
    return new EmbeddedResults(
        List.copyOf(scores), Optional.empty(), Optional.empty(), List.of(), Optional.empty());
  }

  /**
   * Wraps cross-validation scores. The first record is that of the whole learned stack. The others
   * have their type's key as their method, and are in order of depth.
   */
  public static EmbeddedResults ofValidation(
      DatasetReference data, Settings settings, List<String> classes, DepthScores scores) {
    BiFunction<String, ClassificationResult, TestRecord> toRecord =
        (method, score) ->
            new TestRecord(
                data, settings, method, List.of(), classes, new TestResult(score, Map.of()));
    String classifier = settings.get(ClassifyParameters.CLASSIFIER).getDisplayName();
    List<TestRecord> records =
        new ArrayList<>(
            List.of(toRecord.apply(classifier + ", cross-validated", scores.learned())));
    scores
        .byFeatures()
        .forEach((features, byDepth) ->
            byDepth.stream()
                .limit(byDepth.size() - (features == FeatureType.LEARNED ? 1 : 0))
                .forEach(score -> records.add(toRecord.apply(features.key(), score))));
    return of(records);
  }

  /**
   * The inverse of {@link #ofValidation}. Earlier files name no keys, and have the controls in the
   * order of {@link FeatureType#BASELINES}.
   */
  static DepthScores toDepthScores(List<TestRecord> records) {
    Map<FeatureType, List<ClassificationResult>> byFeatures = new EnumMap<>(FeatureType.class);
    BiConsumer<FeatureType, TestRecord> add =
        (features, record) ->
            byFeatures
                .computeIfAbsent(features, _ -> new ArrayList<>())
                .add(record.result().score());
    for (int i = 1; i < records.size(); i++) {
      TestRecord record = records.get(i);
      Optional<FeatureType> byPosition = FeatureType.BASELINES.stream().skip(i - 1).findFirst();
      Stream.of(FeatureType.values())
          .filter(features -> features.key().equals(record.method()))
          .findFirst()
          .or(() -> byPosition)
          .ifPresent(features -> add.accept(features, record));
    }
    add.accept(FeatureType.LEARNED, records.getFirst());
    return new DepthScores(byFeatures);
  }

  public static EmbeddedResults of(ComparisonRecord comparison) {
    return new EmbeddedResults(
        List.of(), Optional.of(comparison), Optional.empty(), List.of(), Optional.empty());
  }

  public static EmbeddedResults of(SweepResult sweep) {
    return new EmbeddedResults(
        List.of(), Optional.empty(), Optional.of(sweep), List.of(), Optional.empty());
  }

  public EmbeddedResults withRuns(List<? extends RunEntry<?>> newRuns) {
    return new EmbeddedResults(scores, comparison, sweep, List.copyOf(newRuns), costs);
  }

  public EmbeddedResults withCosts(Optional<CostComparison> newCosts) {
    return new EmbeddedResults(scores, comparison, sweep, runs, newCosts);
  }

  /** Returns the runs whose results have this type, as a history. */
  public <O extends RunResult<O>> RunHistory<O> getRuns(Class<O> type) {
    List<RunEntry<O>> matches =
        runs.stream()
            .filter(run -> type.isInstance(run.result()))
            .map(run -> new RunEntry<>(run.id(), run.name(), run.pinned(), type.cast(run.result())))
            .distinct()
            .sorted(Comparator.comparingInt(RunEntry::id))
            .toList();
    return new RunHistory<>(matches, 0, matches.isEmpty() ? 0 : matches.getLast().id());
  }
}
