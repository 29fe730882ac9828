package org.kernelscope.experiment.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.core.NumberFormats;

/**
 * The layout of a comparison's results. One series of splits gives a table of features by
 * classifier. Several give the paper's layout: for each classifier, a row for each series and a
 * column for each feature type. Paired differences follow the accuracies.
 *
 * @param notes sentences that explain the cells
 */
public record AccuracyTable(List<String> headings, List<Row> rows, List<String> notes) {
  /** What a row holds. */
  public enum RowKind {
    ACCURACY,
    DIFFERENCE,
    TIME
  }

  /** One row, whose first cells are its names. */
  public record Row(RowKind kind, boolean startsSection, List<AccuracyCell> cells) {}

  /**
   * One cell.
   *
   * @param time empty if the table has a row for times
   * @param best whether no method has a higher mean on these splits
   */
  public record AccuracyCell(String text, String time, boolean best) {
    static AccuracyCell ofText(String text) {
      return new AccuracyCell(text, "", false);
    }
  }

  /** Lays out {@code results} with their paired differences. */
  public static AccuracyTable of(List<MethodResult> results) {
    return of(results, BaselineComparison.listAll(results));
  }

  public static AccuracyTable of(List<MethodResult> results, List<BaselineComparison> comparisons) {
    List<FeatureSet> features = results.stream().map(MethodResult::featureSet).distinct().toList();
    List<ClassifierType> classifiers =
        results.stream().map(MethodResult::classifier).distinct().sorted().toList();
    List<String> notes = listNotes(filter(results, r -> !r.repeats().isEmpty()), comparisons);
    List<Row> rows = new ArrayList<>();
    if (results.stream().allMatch(result -> result.series() == 0)) {
      for (FeatureSet type : features) {
        rows.add(
            createRow(
                RowKind.ACCURACY,
                false,
                List.of(type.getDisplayName()),
                classifiers.stream().map(c -> createCell(results, 0, type, c, true))));
      }
      for (FeatureSet type : features) {
        if (comparisons.stream().anyMatch(c -> c.baseline().featureSet().equals(type))) {
          rows.add(
              createRow(
                  RowKind.DIFFERENCE,
                  rows.size() == features.size(),
                  List.of("Learned − " + type.getDisplayName()),
                  classifiers.stream().map(c -> createDifferenceCell(comparisons, 0, type, c))));
        }
      }
      return new AccuracyTable(
          concat(List.of("Features"), classifiers.stream().map(ClassifierType::getDisplayName)),
          rows,
          notes);
    }
    for (ClassifierType classifier : classifiers) {
      // The network is its own classifier, so its column appears in the other classifiers'
      // sections.
      if (classifier != ClassifierType.CNN || classifiers.size() == 1) {
        addSection(rows, classifier, features, results, comparisons);
      }
    }
    return new AccuracyTable(
        concat(List.of("Classifier", "Split"), features.stream().map(FeatureSet::getDisplayName)),
        rows,
        notes);
  }

  /** Returns the headings and then each row, with any time in brackets. */
  public List<List<String>> toText() {
    return concat(
        List.of(headings),
        rows.stream()
            .map(row ->
                row.cells().stream()
                    .map(c -> c.time().isEmpty() ? c.text() : c.text() + " (" + c.time() + ")")
                    .toList()));
  }

  private static void addSection(
      List<Row> rows,
      ClassifierType classifier,
      List<FeatureSet> features,
      List<MethodResult> results,
      List<BaselineComparison> comparisons) {
    Map<Integer, String> splitNames = new TreeMap<>();
    results.forEach(result -> splitNames.put(result.series(), result.split()));
    splitNames.forEach((series, name) ->
        rows.add(
            createRow(
                RowKind.ACCURACY,
                series == 0 && !rows.isEmpty(),
                List.of(series == 0 ? classifier.getDisplayName() : "", name),
                features.stream()
                    .map(type ->
                        createCell(
                            results, series, type, selectClassifier(type, classifier), false)))));
    rows.add(
        createRow(
            RowKind.TIME,
            false,
            List.of("", "time per split"),
            features.stream()
                .map(type ->
                    AccuracyCell.ofText(
                        formatTime(
                            filter(
                                results,
                                r ->
                                    r.featureSet().equals(type)
                                        && r.classifier()
                                            == selectClassifier(type, classifier)))))));
    if (comparisons.stream().anyMatch(c -> c.classifier() == classifier)) {
      splitNames.forEach((series, name) ->
          rows.add(
              createRow(
                  RowKind.DIFFERENCE,
                  series == 0,
                  List.of(series == 0 ? "Learned − column" : "", name),
                  features.stream()
                      .map(type -> createDifferenceCell(comparisons, series, type, classifier)))));
    }
  }

  private static ClassifierType selectClassifier(FeatureSet features, ClassifierType section) {
    return features.type().selectClassifiers(List.of(section)).getFirst();
  }

  private static AccuracyCell createCell(
      List<MethodResult> results,
      int series,
      FeatureSet features,
      ClassifierType classifier,
      boolean includesTime) {
    List<MethodResult> matches =
        filter(
            results,
            r ->
                r.series() == series
                    && r.featureSet().equals(features)
                    && r.classifier() == classifier);
    if (matches.isEmpty() || matches.getFirst().repeats().isEmpty()) {
      return AccuracyCell.ofText(matches.isEmpty() ? "" : "–");
    }
    MethodResult result = matches.getFirst();
    double mean = result.mean();
    boolean best = results.stream().noneMatch(r -> r.series() == series && r.mean() > mean + 1e-9);
    return new AccuracyCell(result.formatSummary(), includesTime ? formatTime(matches) : "", best);
  }

  private static AccuracyCell createDifferenceCell(
      List<BaselineComparison> comparisons,
      int series,
      FeatureSet baseline,
      ClassifierType classifier) {
    return AccuracyCell.ofText(
        comparisons.stream()
            .filter(c ->
                c.baseline().series() == series
                    && c.baseline().featureSet().equals(baseline)
                    && c.classifier() == classifier)
            .map(c -> c.difference().formatInterval() + " " + c.difference().formatCounts())
            .findFirst()
            .orElse(""));
  }

  private static List<String> listNotes(
      List<MethodResult> scored, List<BaselineComparison> comparisons) {
    if (scored.isEmpty()) {
      return List.of();
    }
    var repeats = scored.stream().mapToInt(result -> result.repeats().size()).summaryStatistics();
    List<String> splitNames = scored.stream().map(MethodResult::split).distinct().toList();
    List<String> notes = new ArrayList<>();
    notes.add(
        "Test accuracy in %%%s %s%s%s."
            .formatted(
                repeats.getMax() > 1 ? ": mean ± standard deviation over" : " on",
                repeats.getMin() < repeats.getMax() ? repeats.getMin() + " to " : "",
                NumberFormats.formatCount(repeats.getMax(), "split"),
                splitNames.size() == 1 ? " (" + splitNames.getFirst() + ")" : " per row"));
    if (splitNames.size() > 1
        && scored.stream().anyMatch(r -> r.classifier() == ClassifierType.CNN)) {
      notes.add("The network is its own classifier.");
    }
    List<String> majorityRates =
        scored.stream()
            .flatMap(r -> r.findMajorityRate().stream())
            .map(MethodResult::formatPercent)
            .distinct()
            .toList();
    if (!majorityRates.isEmpty()) {
      notes.add(
          "After the slash: balanced accuracy. Majority rate: %s %%."
              .formatted(String.join(", ", majorityRates)));
    }
    List<String> units =
        comparisons.stream()
            .map(c -> c.difference().unit().name().toLowerCase(Locale.ROOT))
            .distinct()
            .toList();
    if (!units.isEmpty()) {
      notes.add(
          "Differences: points [95 %% interval] wins/ties/losses over %s."
              .formatted(String.join(" or ", units)));
    }
    return List.copyOf(notes);
  }

  private static String formatTime(List<MethodResult> results) {
    return results.stream()
        .flatMap(r -> r.repeats().stream())
        .mapToDouble(MethodResult.Repeat::seconds)
        .average()
        .stream()
        .mapToObj(seconds ->
            NumberFormats.formatRounded(Math.max(0.001, seconds), seconds < 0.01 ? 1 : 2) + " s")
        .findFirst()
        .orElse("");
  }

  private static Row createRow(
      RowKind kind, boolean startsSection, List<String> names, Stream<AccuracyCell> cells) {
    return new Row(
        kind, startsSection, concat(names.stream().map(AccuracyCell::ofText).toList(), cells));
  }

  private static <T> List<T> concat(List<T> first, Stream<T> rest) {
    return Stream.concat(first.stream(), rest).toList();
  }

  private static List<MethodResult> filter(
      List<MethodResult> results, Predicate<MethodResult> predicate) {
    return results.stream().filter(predicate).toList();
  }
}
