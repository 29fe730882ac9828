package org.kernelscope.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.FeatureSet;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.evaluation.TestResult;
import org.kernelscope.workspace.classify.ClassifierSettingsSection;
import org.kernelscope.workspace.classify.ComparisonSection;
import org.kernelscope.workspace.classify.TestRecordSection;
import org.kernelscope.workspace.format.Workspace;

/**
 * The complete or partial outcome of a comparison.
 *
 * @param comparison the methods and the splits
 * @param record the accuracies, with the data and settings that reproduce them
 * @param predictions those of the first feature type's last classifier, on the first split
 */
public record ComparisonReport(
    MethodComparison comparison, ComparisonRecord record, Optional<TestRecord> predictions) {
  /**
   * Converts the report to a workspace, which the window and the {@code figure} command can open.
   *
   * @return the settings, the table, any learning curves and the predictions
   */
  public Workspace toWorkspace() {
    return Workspace.EMPTY
        .with(
            ClassifierSettingsSection.SECTION,
            ClassifierSettingsSection.extractSettings(record.settings()))
        .with(ComparisonSection.TABLE, Optional.of(record))
        .with(
            ComparisonSection.CURVES,
            Optional.of(record).filter(ComparisonRecord::hasSeveralSeries))
        .with(TestRecordSection.SECTION, predictions);
  }

  ComparisonReport withUpdate(MethodComparison.Update update) {
    FeatureSet features = comparison.listFeatureSets().getFirst();
    ClassifierType classifier =
        features.type().selectClassifiers(comparison.classifiers()).getLast();
    Optional<TestRecord> first = predictions;
    if (first.isEmpty() && update.changed().classifier() == classifier) {
      first =
          Optional.of(
              new TestRecord(
                  record.data(),
                  record.settings(),
                  features.getDisplayName() + " · " + classifier.getDisplayName(),
                  List.of(),
                  comparison.dataset().labels().orElseThrow().classes(),
                  new TestResult(update.score(), Map.of())));
    }
    return new ComparisonReport(comparison, record.withResults(update.results()), first);
  }
}
