package org.kernelscope.ui.classify;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.api.export.ResultCommands;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.figure.spec.EmbeddedResults;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.ui.browser.ControlNames;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.models.PredictionModel;
import org.kernelscope.ui.runs.DatasetLocator;
import org.kernelscope.ui.services.WindowServices;

/** The scores of the current kernels: validation automatically, and the test set on request. */
public final class ClassifyModel {
  /** The set whose score is displayed. */
  public enum EvaluationSet {
    VALIDATION,
    TEST
  }

  /**
   * A score, with the nearest training images of the misclassified images.
   *
   * @param loadedDataset its dataset, if that is loaded
   * @param source names what was scored, unless that is the current kernels on the loaded dataset
   */
  public record DisplayedResult(
      EvaluationSet evaluationSet,
      ClassificationResult score,
      List<String> classNames,
      Map<Integer, List<Integer>> neighbors,
      Optional<LoadedDataset> loadedDataset,
      String source) {}

  private final WindowServices services;
  private final KernelsModel kernels;
  private final LiveValidation validation;
  private final ComparisonModel comparison;
  private final PredictionModel predictions;
  private final LatestTaskExecutor testJob;
  private final ObjectProperty<EvaluationSet> evaluationSet =
      new SimpleObjectProperty<>(EvaluationSet.VALIDATION);
  private final ObjectProperty<Optional<DisplayedResult>> displayed =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<ClassificationResult.ConfusionCell>> selectedCell =
      new SimpleObjectProperty<>(Optional.empty());
  private final BooleanProperty stale = new SimpleBooleanProperty();
  private final StringProperty error = new SimpleStringProperty("");
  private final ObjectProperty<Optional<TestRecord>> testRecord =
      new SimpleObjectProperty<>(Optional.empty());
  private final DatasetMatcher matcher;
  private final EvidenceModel evidence;

  public ClassifyModel(WindowServices services, KernelsModel kernels, DatasetLocator locator) {
    testJob = new LatestTaskExecutor(services.executor(), "testing");
    this.services = services;
    this.kernels = kernels;
    predictions = new PredictionModel(services, new CurrentModelSupplier(kernels));
    validation = new LiveValidation(services.executor(), kernels, services.workers());
    matcher = new DatasetMatcher(services, kernels.getDatasetModel());
    comparison = new ComparisonModel(services, kernels, matcher);
    evidence = new EvidenceModel(services, this);
    matcher
        .referenceProperty()
        .subscribe(reference ->
            reference
                .filter(_ -> !hasTestRecord())
                .ifPresent(_ -> evaluationSet.set(EvaluationSet.VALIDATION)));
    kernels.getDatasetModel().loadedDatasetProperty().subscribe((_, _) -> resetSelection());
    kernels
        .getDatasetModel()
        .selectedClassProperty()
        .subscribe(() -> selectedCell.set(Optional.empty()));
    for (ObservableValue<?> dependency :
        List.of(
            evaluationSet,
            testRecord,
            matcher.referenceProperty(),
            validation.scoresProperty(),
            validation.staleProperty(),
            kernels.getRun().snapshotProperty(),
            kernels.getSettingsModel().settingsProperty())) {
      dependency.subscribe(_ -> refresh());
    }
    validation.errorProperty().subscribe(error::set);
  }

  /** Scores the current kernels on the test set, and displays the result. */
  public void scoreTestImages() {
    TrainingFingerprints fingerprints = kernels.getInitialFingerprints();
    EvaluationInput.of(kernels)
        .ifPresent(input ->
            testJob.start(
                (cancellation, progress) -> {
                  progress.report("Scoring the test images", -1);
                  return Optional.of(
                      input.test(
                          fingerprints, new ExecutionContext(services.workers(), cancellation)));
                },
                this::restore,
                cause ->
                    error.set(ControlNames.replaceOptions(ErrorMessages.formatMessage(cause)))));
  }

  /** Selecting the test set starts its scoring if it has no score. */
  public void selectEvaluationSet(EvaluationSet requested) {
    if (requested == EvaluationSet.TEST && !hasTestRecord()) {
      scoreTestImages();
    } else {
      evaluationSet.set(requested);
    }
  }

  /** Returns the command that reproduces the validation score, which must exist. */
  public String formatValidationCommand(ResultCommands commands) {
    EvaluationInput input = validation.scoresProperty().getValue().orElseThrow().input();
    return commands.formatValidation(
        matcher.computeReference(input.loadedDataset()),
        input.settings(),
        input.isReproducibleFromSeed() ? List.of() : input.listBanks());
  }

  /** Returns the command that reproduces the test score of kernels, which must exist. */
  public String formatTestCommand(ResultCommands commands) {
    TestRecord last = testRecord.get().orElseThrow();
    boolean isFromSeed =
        EvaluationInput.of(kernels)
            .filter(
                input -> input.isReproducibleFromSeed() && input.listBanks().equals(last.banks()))
            .isPresent();
    return commands.formatTest(last.data(), last.settings(), isFromSeed ? List.of() : last.banks());
  }

  WindowServices services() {
    return services;
  }

  /** Cancels every job. */
  public void close() {
    predictions.close();
    List.of(
            validation.job(),
            evidence.getJob(),
            testJob,
            comparison.table().job(),
            comparison.curve().job())
        .forEach(LatestTaskExecutor::cancel);
  }

  public KernelsModel kernels() {
    return kernels;
  }

  public LiveValidation validation() {
    return validation;
  }

  public EvidenceModel evidence() {
    return evidence;
  }

  public ComparisonModel comparison() {
    return comparison;
  }

  public PredictionModel predictions() {
    return predictions;
  }

  public LatestTaskExecutor testJob() {
    return testJob;
  }

  /** The last test score, which is kept when another dataset is opened. */
  public ObservableValue<Optional<TestRecord>> testRecordProperty() {
    return testRecord;
  }

  public ObservableValue<EvaluationSet> evaluationSetProperty() {
    return evaluationSet;
  }

  public ObservableValue<Optional<DisplayedResult>> displayedProperty() {
    return displayed;
  }

  /** Whether the kernels or the settings have changed since what is shown was scored. */
  public ObservableValue<Boolean> staleProperty() {
    return stale;
  }

  /** The reason that scoring failed, or empty. */
  public ObservableValue<String> errorProperty() {
    return error;
  }

  /** The cell of the confusion matrix whose images are open. */
  public ObjectProperty<Optional<ClassificationResult.ConfusionCell>> selectedCellProperty() {
    return selectedCell;
  }

  /** Returns the specification of a figure of the displayed score. */
  Optional<FigureSpec> createFigureSpec(FigureKind kind) {
    return evaluationSet.get() == EvaluationSet.TEST
        ? testRecord
            .get()
            .map(last -> FigureSpec.of(kind).withEmbeddedResults(EmbeddedResults.of(List.of(last))))
        : createValidationSpec(kind);
  }

  Optional<FigureSpec> createValidationSpec(FigureKind kind) {
    return validation
        .scoresProperty()
        .getValue()
        .map(current -> {
          EvaluationInput input = current.input();

          return FigureSpec.of(kind)
              .withEmbeddedResults(
                  EmbeddedResults.ofValidation(
                      matcher.computeReference(input.loadedDataset()),
                      input.settings(),
                      input.classNames(),
                      current.byDepth()));
        });
  }

  void restore(Optional<TestRecord> result) {
    resetSelection();
    testRecord.set(result);
    evaluationSet.set(result.isPresent() ? EvaluationSet.TEST : EvaluationSet.VALIDATION);
  }

  private boolean hasTestRecord() {
    return testRecord.get().filter(last -> matcher.isLoaded(last.data())).isPresent();
  }

  private void resetSelection() {
    testJob.cancel();
    error.set("");
    selectedCell.set(Optional.empty());
  }

  private void refresh() {
    boolean isTest = evaluationSet.get() == EvaluationSet.TEST;
    Optional<DisplayedResult> result =
        isTest
            ? testRecord.get().map(this::toDisplayedResult)
            : validation.scoresProperty().getValue().map(ClassifyModel::toDisplayedResult);
    if (!result.equals(displayed.get())) {
      displayed.set(result);
    }
    stale.set(
        isTest
            ? testRecord.get().filter(this::isStale).isPresent()
            : validation.staleProperty().getValue());
  }

  /** Returns whether the kernels or the scoring settings have changed since {@code last}. */
  private boolean isStale(TestRecord last) {
    return !last.banks().isEmpty()
        && EvaluationInput.of(kernels)
            .filter(current ->
                !last.banks().equals(current.listBanks())
                    || (last.banks().size() > 1 && !current.matchesSettings(last.settings()))
                    || current.settings().differsIn(last.settings(), ValidationScore.PARAMETERS))
            .isPresent();
  }

  private DisplayedResult toDisplayedResult(TestRecord last) {
    Optional<LoadedDataset> loadedDataset =
        Optional.of(kernels.getDatasetModel().loadedDatasetProperty().getValue())
            .filter(_ -> matcher.isLoaded(last.data()));
    String source =
        loadedDataset.isPresent() && !last.banks().isEmpty()
            ? ""
            : last.method() + " · " + last.data().name();
    return new DisplayedResult(
        EvaluationSet.TEST,
        last.result().score(),
        last.classNames(),
        last.result().neighbors(),
        loadedDataset,
        source);
  }

  private static DisplayedResult toDisplayedResult(LiveValidation.ValidationScores scores) {
    EvaluationInput input = scores.input();
    return new DisplayedResult(
        EvaluationSet.VALIDATION,
        scores.learned(),
        input.classNames(),
        Map.of(),
        Optional.of(input.loadedDataset()),
        "");
  }
}
