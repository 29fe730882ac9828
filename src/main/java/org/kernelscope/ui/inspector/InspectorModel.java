package org.kernelscope.ui.inspector;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.kernelscope.api.figures.InspectorFigureFactory;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.experiment.inspection.KernelInspection;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.inspection.CaptionedFigure;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.transform.stack.KernelId;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.services.WindowServices;

/**
 * Keeps the figures of the selected kernel up to date while the inspector is open. While the
 * learner runs, it uses one thread for a small fraction of the time.
 */
public final class InspectorModel {
  /** While the learner runs, each update is followed by a delay this many times as long. */
  private static final int DELAY_FACTOR = 20;

  private final WindowServices services;
  private final KernelsModel kernels;
  private final LatestTaskExecutor job;
  private final ImportanceModel importance;
  private final BooleanProperty open = new SimpleBooleanProperty();
  private final BooleanProperty active = new SimpleBooleanProperty(true);
  private final ObjectProperty<InspectorPage> page =
      new SimpleObjectProperty<>(InspectorPage.PATCHES);
  private final Map<FigureKind, ObjectProperty<Figure>> figures = new EnumMap<>(FigureKind.class);
  private Optional<KernelInspection> inspection = Optional.empty();

  /** True from the start of an update until its delay has elapsed. */
  private boolean isThrottled;

  private boolean isUpdatePending;
  private Subscription delay = Subscription.EMPTY;

  public InspectorModel(WindowServices services, KernelsModel kernels) {
    this.services = services;
    this.kernels = kernels;
    job = new LatestTaskExecutor(services.executor(), "inspector");
    importance = new ImportanceModel(services, kernels.getSettingsModel());
    importance.figureProperty().subscribe(getFigureProperty(FigureKind.IMPORTANCE)::set);
    Stream.of(
            open,
            active,
            page,
            kernels.selectedKernelProperty(),
            kernels.getDatasetModel().selectedImageProperty())
        .forEach(source -> source.subscribe((_, _) -> update()));
    Stream.of(
            kernels.getRun().statusProperty(),
            kernels.getSettingsModel().settingsProperty(),
            kernels.getLayerSelection().stackProperty())
        .forEach(source -> source.subscribe((_, _) -> handleRunChange()));
    kernels
        .selectedKernelProperty()
        .subscribe(selected -> open.set(open.get() && selected.index() >= 0));
  }

  /** Opens the inspector, if a kernel is selected. */
  public void open() {
    open.set(kernels.selectedKernelProperty().get().index() >= 0);
  }

  /** Closes the inspector, and clears the selection. */
  public void close() {
    kernels.selectedKernelProperty().set(KernelIndex.NONE);
  }

  /** Selects the kernel {@code offset} positions further in the bank, wrapping at its ends. */
  public void moveSelection(int offset) {
    kernels
        .selectedKernelProperty()
        .set(
            new KernelIndex(
                Math.floorMod(getKernel().index() + offset, Math.max(1, countKernels()))));
  }

  /** Disables or enables the selected kernel. A layer's last enabled kernel stays enabled. */
  public void toggleKernel() {
    KernelId kernel = getKernel();
    KernelMask mask = kernels.getSettingsModel().get().get(KernelMask.PARAMETER);
    if (mask.isDisabled(kernel)) {
      kernels.getSettingsModel().set(KernelMask.PARAMETER, mask.without(kernel::equals));
    } else if (mask.listEnabled(kernel.layer(), countKernels()).length == 1) {
      services.notifications().showMessage("A layer needs at least one enabled kernel.");
    } else if (kernel.index() < countKernels()) {
      kernels.getSettingsModel().set(KernelMask.PARAMETER, mask.with(List.of(kernel)));
    }
  }

  public ObservableValue<Boolean> openProperty() {
    return open;
  }

  /** Set it to false while the view is hidden, which suspends all computation. */
  public BooleanProperty activeProperty() {
    return active;
  }

  public ObjectProperty<InspectorPage> pageProperty() {
    return page;
  }

  /** The latest figure of a kind, or a message that says why there is none. */
  public ObservableValue<Figure> figureProperty(FigureKind kind) {
    return getFigureProperty(kind);
  }

  public ImportanceModel getImportance() {
    return importance;
  }

  KernelsModel getKernels() {
    return kernels;
  }

  KernelId getKernel() {
    return new KernelId(
        kernels.selectedLayerProperty().getValue(),
        Math.max(0, kernels.selectedKernelProperty().get().index()));
  }

  /** Returns the specification of a figure of the current selection. */
  FigureSpec createSpec(FigureKind kind) {
    return FigureSpec.of(kind)
        .with(FigureSpec.LAYER, getKernel().layer())
        .with(FigureSpec.KERNEL, getKernel().index() + 1)
        .with(FigureSpec.IMAGE, kernels.getDatasetModel().selectedImageProperty().get() + 1)
        .with(FigureSpec.SORTED, importance.sortedProperty().get());
  }

  static Drawable createMessage(String text) {
    return new CaptionedFigure(text, Drawable.BLANK);
  }

  private ObjectProperty<Figure> getFigureProperty(FigureKind kind) {
    return figures.computeIfAbsent(kind, _ -> new SimpleObjectProperty<>(Drawable.BLANK));
  }

  private int countKernels() {
    return kernels
        .displayedSnapshotProperty()
        .getValue()
        .map(layer -> layer.bank().shape().count())
        .orElse(0);
  }

  private boolean isLearning() {
    return kernels.getRun().stateProperty().getValue() == SolverRunner.RunState.RUNNING;
  }

  private void handleRunChange() {
    if (isThrottled && isLearning()) {
      isUpdatePending = true;
      importance.suspend();
    } else {
      update();
    }
  }

  private void update() {
    job.cancel();
    delay.unsubscribe();
    isThrottled = false;
    isUpdatePending = false;
    if (countKernels() > 0 && getKernel().index() >= countKernels()) {
      close();
    }
    boolean isVisible = open.get() && active.get();
    inspection = isVisible && countKernels() > 0 ? resolveInspection() : Optional.empty();
    List<FigureKind> kinds = page.get().listKinds();
    if (inspection.isPresent() && kinds.contains(FigureKind.IMPORTANCE) && !isLearning()) {
      importance.measure(inspection.get(), getKernel());
    } else {
      importance.suspend();
    }
    figures.forEach((kind, figure) -> {
      if (kind != FigureKind.IMPORTANCE && (inspection.isEmpty() || !kinds.contains(kind))) {
        figure.set(Drawable.BLANK);
      }
    });
    inspection.ifPresent(current -> startJob(current, kinds));
  }

  /**
   * Returns the inspection of the displayed stack, which is the last one if nothing has changed.
   */
  private Optional<KernelInspection> resolveInspection() {
    return kernels
        .getLayerSelection()
        .stackProperty()
        .getValue()
        .map(stack ->
            new KernelInspection(
                stack.listBanks(),
                stack
                    .settings()
                    .withValuesFrom(ValidationScore.PARAMETERS, kernels.getSettingsModel().get()),
                kernels.getRun().getSnapshot().map(TransformRun::training)))
        .map(current -> inspection.filter(current::hasSameInputs).orElse(current));
  }

  private void startJob(KernelInspection current, List<FigureKind> kinds) {
    Settings options = createSpec(kinds.getFirst()).options();
    WorkerPool workers = isLearning() ? ExecutionContext.SEQUENTIAL.workers() : services.workers();
    long startNanos = System.nanoTime();
    isThrottled = true;
    job.start(
        (cancellation, _) -> {
          var factory =
              new InspectorFigureFactory(
                  current, KernelMask.NONE, options, new ExecutionContext(workers, cancellation));
          Map<FigureKind, Figure> results = new EnumMap<>(FigureKind.class);
          kinds.stream()
              .filter(kind -> kind != FigureKind.IMPORTANCE)
              .forEach(kind -> results.put(kind, createFigure(factory, kind)));
          return results;
        },
        results -> {
          results.forEach((kind, figure) -> getFigureProperty(kind).set(figure));
          delay =
              services
                  .executor()
                  .schedule(
                      Duration.ofNanos(DELAY_FACTOR * (System.nanoTime() - startNanos)),
                      this::endDelay);
        },
        services.notifications()::showError);
  }

  private void endDelay() {
    isThrottled = false;
    if (isUpdatePending) {
      update();
    }
  }

  private static Figure createFigure(InspectorFigureFactory factory, FigureKind kind) {
    try {
      return factory.create(kind);
    } catch (InvalidInputException e) {
      return createMessage(ErrorMessages.formatMessage(e));
    }
  }
}
