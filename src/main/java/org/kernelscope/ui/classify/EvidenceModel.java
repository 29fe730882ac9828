package org.kernelscope.ui.classify;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.kernelscope.api.Classification;
import org.kernelscope.api.DataSource;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.inspection.PredictionExplainer;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.inspection.CaptionedFigure;
import org.kernelscope.figure.inspection.ImageExplanationFigures;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.services.WindowServices;

/** Explains the displayed prediction for the selected image, while it is open. */
public final class EvidenceModel {
  private final WindowServices services;
  private final ClassifyModel classify;
  private final LatestTaskExecutor job;
  private final BooleanProperty open = new SimpleBooleanProperty();
  private final ObjectProperty<Drawable> figure = new SimpleObjectProperty<>(Drawable.BLANK);

  /** The last explainer, which holds the classifiers that it has fitted. */
  private final AtomicReference<@Nullable CachedExplainer> cache = new AtomicReference<>();

  /** What the displayed predictions were made by. */
  private record Source(DataSource data, List<KernelBank> banks, Settings settings) {}

  private record CachedExplainer(Source source, PredictionExplainer explainer) {}

  public EvidenceModel(WindowServices services, ClassifyModel classify) {
    this.services = services;
    this.classify = classify;
    job = new LatestTaskExecutor(services.executor(), "evidence");
    Stream.of(
            open,
            classify.displayedProperty(),
            classify.kernels().getDatasetModel().selectedImageProperty())
        .forEach(source -> source.subscribe((_, _) -> update()));
  }

  public BooleanProperty openProperty() {
    return open;
  }

  /** The evidence map, or a message that says why there is none. */
  public ObservableValue<Drawable> figureProperty() {
    return figure;
  }

  LatestTaskExecutor getJob() {
    return job;
  }

  private void update() {
    job.cancel();
    int image = classify.kernels().getDatasetModel().selectedImageProperty().get();
    Optional<ClassifyModel.DisplayedResult> displayed = classify.displayedProperty().getValue();
    Optional<Source> source = displayed.filter(_ -> open.get()).flatMap(this::findSource);
    if (source.isEmpty()) {
      cache.set(null);
      showMessage("Evidence needs a score of the current kernels on the open data.");
    } else if (displayed.orElseThrow().score().predictions().stream()
        .noneMatch(prediction -> prediction.image() == image)) {
      showMessage("Select an image in the Images card.");
    } else {
      job.start(
          (cancellation, _) ->
              createFigure(
                  source.get(), image, new ExecutionContext(services.workers(), cancellation)),
          figure::set,
          cause -> showMessage(ErrorMessages.formatMessage(cause)));
    }
  }

  private Optional<Source> findSource(ClassifyModel.DisplayedResult displayed) {
    Optional<DataSource> data = displayed.loadedDataset().map(LoadedDataset::toDataSource);
    return data.flatMap(loaded ->
        displayed.evaluationSet() == ClassifyModel.EvaluationSet.TEST
            ? classify
                .testRecordProperty()
                .getValue()
                .filter(test -> !test.banks().isEmpty())
                .map(test ->
                    new Source(
                        loaded.withOptions(test.data().options()), test.banks(), test.settings()))
            : classify
                .validation()
                .scoresProperty()
                .getValue()
                .map(scores ->
                    new Source(loaded, scores.input().listBanks(), scores.input().settings())));
  }

  private Drawable createFigure(Source source, int image, ExecutionContext context) {
    CachedExplainer cached = cache.get();
    if (cached == null || !cached.source().equals(source)) {
      cached =
          new CachedExplainer(
              source,
              new PredictionExplainer(
                  source.data().dataset(),
                  new Classification(source.data(), context).resolveSplit(),
                  source.banks(),
                  source.settings(),
                  context));
      cache.set(cached);
    }
    return ImageExplanationFigures.createEvidenceFigure(
        cached.explainer().explain(image, context), source.data().dataset(), image);
  }

  private void showMessage(String text) {
    figure.set(new CaptionedFigure(text, Drawable.BLANK));
  }
}
