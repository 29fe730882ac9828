package org.kernelscope.ui.inspector;

import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.experiment.inspection.ImportanceReport;
import org.kernelscope.experiment.inspection.KernelAblation;
import org.kernelscope.experiment.inspection.KernelInspection;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.inspection.ImportanceFigure;
import org.kernelscope.transform.stack.KernelId;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.WindowServices;

/** Measures the importance of a layer's kernels in the background, and prunes by it. */
public final class ImportanceModel {
  /** The selected kernel is first measured on this many images, if validation has many more. */
  private static final int PREVIEW_IMAGE_COUNT = 300;

  private final WindowServices services;
  private final SettingsModel settings;
  private final LatestTaskExecutor job;
  private final ObjectProperty<Optional<ImportanceReport>> report =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Figure> figure = new SimpleObjectProperty<>(Drawable.BLANK);
  private final BooleanProperty sorted = new SimpleBooleanProperty();
  private final BooleanProperty stale = new SimpleBooleanProperty(true);

  /** The request that is being measured or was last measured; empty while suspended. */
  private Optional<Request> request = Optional.empty();

  private record Request(KernelInspection inspection, KernelId kernel, KernelMask mask) {}

  ImportanceModel(WindowServices services, SettingsModel settings) {
    this.services = services;
    this.settings = settings;
    job = new LatestTaskExecutor(services.executor(), "importance");
    sorted.subscribe((_, _) ->
        request.ifPresent(current -> report.get().ifPresent(last -> show(current, last))));
  }

  /** Enables only the {@code keptCount} most important kernels of the layer, once it is ranked. */
  public void keepBest(int keptCount) {
    report
        .get()
        .map(ImportanceReport::ranking)
        .filter(ranking -> !ranking.isEmpty())
        .ifPresent(ranking ->
            settings.set(
                KernelMask.PARAMETER,
                KernelAblation.keepFirst(
                    settings.get().get(KernelMask.PARAMETER), ranking, Math.max(1, keptCount))));
  }

  public ObservableValue<Optional<ImportanceReport>> reportProperty() {
    return report;
  }

  /** Whether the kernels are drawn in the order of their importance. */
  public BooleanProperty sortedProperty() {
    return sorted;
  }

  /** Whether the figure describes earlier kernels, as it does while the learner runs. */
  public ObservableValue<Boolean> staleProperty() {
    return stale;
  }

  ObservableValue<Figure> figureProperty() {
    return figure;
  }

  LatestTaskExecutor getJob() {
    return job;
  }

  /** Cancels the measurement. The inspection keeps the scores that are finished. */
  void suspend() {
    job.cancel();
    request = Optional.empty();
    stale.set(true);
    if (report.get().isEmpty()) {
      figure.set(InspectorModel.createMessage("Measured once learning stops."));
    }
  }

  void measure(KernelInspection inspection, KernelId kernel) {
    var next = new Request(inspection, kernel, settings.get().get(KernelMask.PARAMETER));
    if (request.equals(Optional.of(next))) {
      return;
    }
    request = Optional.of(next);
    Consumer<ImportanceReport> publisher =
        services
            .executor()
            .coalesce(partial ->
                request
                    .filter(next::equals)
                    .filter(_ -> job.busyProperty().get())
                    .ifPresent(_ -> show(next, partial)));
    job.start(
        (cancellation, _) ->
            measureLayer(next, new ExecutionContext(services.workers(), cancellation), publisher),
        complete -> show(next, complete),
        cause -> {
          report.set(Optional.empty());
          figure.set(InspectorModel.createMessage(ErrorMessages.formatMessage(cause)));
          stale.set(false);
        });
  }

  private static ImportanceReport measureLayer(
      Request request, ExecutionContext context, Consumer<ImportanceReport> listener) {
    KernelAblation ablation = request.inspection().getAblation();
    if (ablation.getImageCount() > 3 * PREVIEW_IMAGE_COUNT && !ablation.hasScores()) {
      listener.accept(
          ImportanceReport.measureKernel(
              request.inspection().getAblation(PREVIEW_IMAGE_COUNT),
              request.kernel(),
              request.mask(),
              context));
    }
    return ImportanceReport.measureLayer(
        ablation, request.kernel(), request.mask(), context, listener);
  }

  private void show(Request source, ImportanceReport result) {
    report.set(Optional.of(result));
    figure.set(ImportanceFigure.of(result, source.kernel().index(), sorted.get()));
    stale.set(false);
  }
}
