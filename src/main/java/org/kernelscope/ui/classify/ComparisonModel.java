package org.kernelscope.ui.classify;

import static org.kernelscope.workspace.classify.ComparisonHistorySection.INITIAL;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableSet;
import org.kernelscope.api.Classification;
import org.kernelscope.api.ComparisonReport;
import org.kernelscope.api.ComparisonRequest;
import org.kernelscope.api.DataSource;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.FeatureSet;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.experiment.evaluation.RepeatedSplit;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.ui.browser.ControlNames;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.WindowServices;
import org.kernelscope.workspace.classify.ComparisonHistorySection.ComparisonHistory;

/** The comparison of methods, and their accuracy against the number of training images. */
public final class ComparisonModel {
  private final WindowServices services;
  private final KernelsModel kernels;
  private final DatasetMatcher matcher;
  private final ObservableSet<FeatureType> features =
      FXCollections.observableSet(EnumSet.copyOf(INITIAL.features()));
  private final ObservableSet<ClassifierType> classifiers =
      FXCollections.observableSet(EnumSet.copyOf(INITIAL.classifiers()));
  private final ObjectProperty<List<ComparisonRecord>> records =
      new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<List<NamedBank>> banks = new SimpleObjectProperty<>(List.of());
  private final ObservableValue<ComparisonHistory> history =
      Bindings.createObjectBinding(
          () ->
              new ComparisonHistory(
                  Set.copyOf(features), Set.copyOf(classifiers), records.get(), banks.get()),
          banks,
          features,
          classifiers,
          records);
  private final ComparisonJob table;
  private final ComparisonJob curve;

  ComparisonModel(WindowServices services, KernelsModel kernels, DatasetMatcher matcher) {
    this.services = services;
    this.kernels = kernels;
    this.matcher = matcher;
    table = new ComparisonJob();
    curve = new ComparisonJob();
    for (ComparisonJob comparisonJob : List.of(table, curve)) {
      kernels.getDatasetModel().loadedDatasetProperty().subscribe(_ -> comparisonJob.stop());
      kernels.getSettingsModel().settingsProperty().subscribe(_ -> comparisonJob.refresh());
      matcher.referenceProperty().subscribe(_ -> comparisonJob.refresh());
      kernels.importedKernelsProperty().subscribe(_ -> comparisonJob.refresh());
      comparisonJob.record.subscribe(_ -> comparisonJob.refresh());
    }
    features.subscribe(table::refresh);
    classifiers.subscribe(table::refresh);
    banks.subscribe(table::refresh);
  }

  /** Fills the table. Where it has several series of splits, they make the curves too. */
  public void compare() {
    Settings settings = kernels.getSettingsModel().get();
    Settings options = kernels.getDatasetModel().loadedDatasetProperty().getValue().options();
    List<String> rules =
        settings.get(RepeatedSplit.SPLITS).or(() -> options.get(DataParameters.SPLIT)).stream()
            .toList();
    table.start(createRequest(List.copyOf(classifiers), rules));
  }

  /** Scores the selected features with an increasing number of training images per class. */
  public void measureCurves() {
    curve.start(
        createRequest(
            List.of(kernels.getSettingsModel().get().get(ClassifyParameters.CLASSIFIER)),
            List.of()));
  }

  /** Every comparison so far, and the selected methods. */
  public ObservableValue<ComparisonHistory> historyProperty() {
    return history;
  }

  /** Displays a comparison of the history. */
  public void select(ComparisonRecord record) {
    table.restore(Optional.of(record));
    if (record.hasSeveralSeries()) {
      curve.restore(Optional.of(record));
    }
  }

  /** Applies the settings that tuning chose for one result of the displayed table. */
  public void adoptTunedSettings(MethodResult result) {
    SettingsModel settings = kernels.getSettingsModel();
    Settings tuned = table.record.get().orElseThrow().getTunedSettings(result);
    settings.replace(settings.get().withValuesFrom(ComparisonRecord.PARAMETERS, tuned));
  }

  public ObservableSet<FeatureType> features() {
    return features;
  }

  public ObservableSet<ClassifierType> classifiers() {
    return classifiers;
  }

  /** The imported banks that have a row in the next comparison. */
  public ObservableValue<List<NamedBank>> banksProperty() {
    return banks;
  }

  /** Adds a row for {@code bank}. If another bank has its name, a number is appended. */
  public void addBank(NamedBank bank) {
    List<String> usedNames =
        FeatureSet.listAll(List.of(FeatureType.values()), banks.get()).stream()
            .map(FeatureSet::key)
            .toList();
    String name = bank.name();
    for (int suffix = 2; usedNames.contains(name); suffix++) {
      name = bank.name() + " " + suffix;
    }
    banks.set(
        Stream.concat(banks.get().stream(), Stream.of(new NamedBank(name, bank.kernels())))
            .toList());
  }

  public void removeBank(NamedBank bank) {
    banks.set(banks.get().stream().filter(other -> !other.equals(bank)).toList());
  }

  public ComparisonJob table() {
    return table;
  }

  public ComparisonJob curve() {
    return curve;
  }

  void restoreHistory(ComparisonHistory saved) {
    records.set(saved.records());
    banks.set(saved.banks());
    selectMethods(saved.features(), saved.classifiers());
  }

  /** Selects the methods of a comparison that the command line or release 1.0.0 saved. */
  void selectMethodsOf(ComparisonRecord record) {
    banks.set(record.banks());
    selectMethods(
        record.results().stream()
            .filter(result -> result.bankName().isEmpty())
            .map(MethodResult::features)
            .toList(),
        record.results().stream()
            .map(MethodResult::classifier)
            .filter(ClassifierType.GENERAL_PURPOSE::contains)
            .toList());
  }

  private void selectMethods(
      Collection<FeatureType> newFeatures, Collection<ClassifierType> newClassifiers) {
    features.retainAll(newFeatures);
    features.addAll(newFeatures);
    classifiers.retainAll(newClassifiers);
    classifiers.addAll(newClassifiers);
  }

  private ComparisonRequest createRequest(
      List<ClassifierType> classifierTypes, List<String> splits) {
    Optional<InitialKernels> imported =
        kernels.importedKernelsProperty().getValue().map(NamedBank::kernels);
    return new ComparisonRequest(
        List.copyOf(features),
        classifierTypes,
        splits,
        kernels.getSettingsModel().get(),
        imported,
        banks.get());
  }

  /** Until it has run, the table shows what it would hold. */
  private List<MethodResult> createPlaceholderResults() {
    return FeatureSet.listAll(List.copyOf(features), banks.get()).stream()
        .flatMap(featureSet ->
            featureSet.type().selectClassifiers(List.copyOf(classifiers)).stream()
                .map(classifier -> MethodResult.createEmpty(0, "", 0, featureSet, classifier)))
        .toList();
  }

  /** One comparison, which fills in as it runs. A cancelled one keeps what it has scored. */
  public final class ComparisonJob {
    private final LatestTaskExecutor job =
        new LatestTaskExecutor(services.executor(), "comparison");
    private final ObjectProperty<List<MethodResult>> results =
        new SimpleObjectProperty<>(List.of());
    private final BooleanProperty stale = new SimpleBooleanProperty();
    private final StringProperty error = new SimpleStringProperty("");
    private final StringProperty warning = new SimpleStringProperty("");
    private final Consumer<Runnable> partial = services.executor().coalesce(Runnable::run);
    private final ObjectProperty<Optional<ComparisonRecord>> record =
        new SimpleObjectProperty<>(Optional.empty());

    /** The history's entry for the running job, which each update replaces. */
    private Optional<ComparisonRecord> unfinished = Optional.empty();

    public LatestTaskExecutor job() {
      return job;
    }

    public ObservableValue<List<MethodResult>> resultsProperty() {
      return results;
    }

    /** The last one, which is kept when another dataset is opened. */
    public ObservableValue<Optional<ComparisonRecord>> recordProperty() {
      return record;
    }

    /** Whether the settings or the dataset have changed since. */
    public ObservableValue<Boolean> staleProperty() {
      return stale;
    }

    /** Why it could not run, or empty. */
    public ObservableValue<String> errorProperty() {
      return error;
    }

    /** The causes of optimistic bias, or the name of another dataset, or empty. */
    public ObservableValue<String> warningProperty() {
      return warning;
    }

    boolean hasScores() {
      return record.get().isPresent();
    }

    private void start(ComparisonRequest request) {
      DataSource data = kernels.getDatasetModel().loadedDatasetProperty().getValue().toDataSource();
      error.set("");
      unfinished = Optional.empty();
      job.start(
          (cancellation, progress) -> {
            var classification =
                new Classification(data, new ExecutionContext(services.workers(), cancellation));
            Consumer<ComparisonReport> listener =
                report -> partial.accept(() -> show(report.record(), cancellation));
            return equals(table)
                ? classification.compare(request, progress, listener)
                : classification.measureLearningCurve(request, progress, listener);
          },
          _ -> {},
          cause -> error.set(ControlNames.replaceOptions(ErrorMessages.formatMessage(cause))));
    }

    void restore(Optional<ComparisonRecord> saved) {
      stop();
      saved.filter(entry -> !records.get().contains(entry)).ifPresent(this::addToHistory);
      record.set(saved);
    }

    private void addToHistory(ComparisonRecord entry) {
      List<ComparisonRecord> updated = new ArrayList<>(records.get());
      unfinished.ifPresent(updated::remove);
      updated.add(entry);
      records.set(List.copyOf(updated));
    }

    private void show(ComparisonRecord current, CancellationToken cancellation) {
      if (!cancellation.isCancelled()) {
        addToHistory(current);
        unfinished = Optional.of(current);
        record.set(Optional.of(current));
        if (equals(table) && current.hasSeveralSeries() && !curve.job.busyProperty().get()) {
          curve.record.set(Optional.of(current));
        }
      }
    }

    private void refresh() {
      Optional<ComparisonRecord> last = record.get();
      Optional<ComparisonRecord> foreign =
          last.filter(previous -> !matcher.isLoaded(previous.data()));
      Settings current = kernels.getSettingsModel().get();
      results.set(
          last.map(ComparisonRecord::results)
              .orElseGet(() -> equals(table) ? createPlaceholderResults() : List.of()));
      warning.set(
          foreign
              .map(previous -> "Measured on " + previous.data().name())
              .or(() -> last.map(ComparisonRecord::warnings))
              .orElse(""));
      // The classifier only selects which results are displayed, and a learning curve is never
      // tuned.
      stale.set(
          foreign.isPresent()
              || last.filter(this::hasOtherStart).isPresent()
              || last.map(ComparisonRecord::settings)
                  .filter(previous ->
                      current
                          .withValueFrom(ClassifyParameters.CLASSIFIER, previous)
                          .withValueFrom(MethodComparison.TUNE, equals(table) ? current : previous)
                          .differsIn(previous, ComparisonRecord.PARAMETERS))
                  .isPresent());
    }

    /**
     * An older file records only that there was an imported start, and a command drops its scale.
     */
    private boolean hasOtherStart(ComparisonRecord previous) {
      Optional<List<KernelBank>> current =
          kernels.importedKernelsProperty().getValue().map(bank -> bank.kernels().listBanks());
      return previous
          .initialKernels()
          .map(start -> !current.equals(Optional.of(start.listBanks())))
          .orElse(previous.usesImportedKernels() != current.isPresent());
    }

    private void stop() {
      job.cancel();
      error.set("");
      unfinished = Optional.empty();
    }
  }
}
