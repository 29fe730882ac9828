package org.kernelscope.ui.lessons;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.kernelscope.lesson.Lesson;
import org.kernelscope.lesson.LessonStep;
import org.kernelscope.lesson.StepState;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.View;

/** Plays a lesson in a window, one step at a time. */
final class LessonPlayer implements StepNavigator {
  private final LessonContext context;
  private final ObservableValue<Boolean> presenting;
  private final StepStateApplier stateApplier;
  private final ObjectProperty<LessonPosition> position;
  private final BooleanProperty demonstrated = new SimpleBooleanProperty();
  private final LatestTaskExecutor loadExecutor;
  private final BooleanProperty notesVisible = new SimpleBooleanProperty();
  private final Pane controlStrip = Widgets.addStyles(new VBox(), "control-strip");

  /** Datasets cached by source and options, so that navigation loads each only once. */
  private final Map<List<Object>, LoadedDataset> datasets = new HashMap<>();

  private boolean userDataLoaded;

  /**
   * A step index in a lesson.
   *
   * @param file empty for a bundled lesson
   */
  record LessonPosition(Lesson lesson, Optional<Path> file, int index) {
    LessonStep getStep() {
      return lesson.steps().get(index);
    }

    /**
     * Returns the position {@code offset} steps away. Bundled lessons continue into the adjacent
     * lesson.
     */
    Optional<LessonPosition> offsetBy(int offset) {
      int target = index + offset;
      if (target >= 0 && target < lesson.steps().size()) {
        return Optional.of(new LessonPosition(lesson, file, target));
      }
      List<Lesson> lessons = Lesson.listBundled();
      int next = lessons.indexOf(lesson) + offset;
      return file.isPresent() || next < 0 || next >= lessons.size()
          ? Optional.empty()
          : Optional.of(
              new LessonPosition(
                  lessons.get(next), file, offset > 0 ? 0 : lessons.get(next).steps().size() - 1));
    }
  }

  LessonPlayer(
      LessonContext context, LessonPosition initialPosition, ObservableValue<Boolean> presenting) {
    loadExecutor = new LatestTaskExecutor(context.services().executor(), "lesson");
    this.presenting = presenting;
    presenting.subscribe(() -> notesVisible.set(false));
    this.context = context;
    stateApplier = new StepStateApplier(context);
    position = new SimpleObjectProperty<>(initialPosition);
    LoadedDataset initialDataset =
        context.kernels().getDatasetModel().loadedDatasetProperty().getValue();
    datasets.put(List.of(initialDataset.source(), initialDataset.options()), initialDataset);
    context
        .kernels()
        .getDatasetModel()
        .loadedDatasetProperty()
        .subscribe(current -> userDataLoaded |= !datasets.containsValue(current));
  }

  ObservableValue<LessonPosition> positionProperty() {
    return position;
  }

  /** Returns true if the user has opened no other dataset in this window. */
  boolean hasOnlyLessonData() {
    return !userDataLoaded;
  }

  BooleanProperty notesVisibleProperty() {
    return notesVisible;
  }

  /** Returns the pane that receives the step's controls in presentation mode. */
  Pane getControlStrip() {
    return controlStrip;
  }

  LatestTaskExecutor getLoadExecutor() {
    return loadExecutor;
  }

  /** True while the step has a suggested change or action that has not been applied. */
  ObservableValue<Boolean> canDemonstrateProperty() {
    return Bindings.createBooleanBinding(
        () ->
            !demonstrated.get()
                && (position.get().getStep().suggestedChange().isPresent()
                    || !position.get().getStep().action().isEmpty()),
        demonstrated,
        position);
  }

  void goTo(LessonPosition target) {
    position.set(target);
    demonstrated.set(false);
    loadExecutor.cancel();
    context.services().notifications().clear();
    StepState state = target.getStep().state();
    List<Object> key = List.of(state.data(), state.dataOptions());
    LoadedDataset cached = datasets.get(key);
    if (cached != null) {
      applyStep(cached);
      return;
    }
    loadExecutor.start(
        (cancellation, progress) ->
            LoadedDataset.of(
                state.data(),
                state.dataOptions(),
                context.services().workers(),
                cancellation,
                progress),
        data -> {
          datasets.put(key, data);
          applyStep(data);
        },
        context.services().notifications()::showError);
  }

  @Override
  public void move(int offset) {
    position.get().offsetBy(offset).ifPresent(this::goTo);
  }

  @Override
  public void reset() {
    goTo(position.get());
  }

  @Override
  public void toggleNotes() {
    notesVisible.set(!notesVisible.get());
  }

  @Override
  public boolean hasRunAction() {
    return LessonStep.RUN_ACTION.equalsIgnoreCase(position.get().getStep().action());
  }

  @Override
  public boolean demonstrate() {
    if (!canDemonstrateProperty().getValue()) {
      return false;
    }
    demonstrated.set(true);
    LessonStep step = position.get().getStep();
    View view = context.selectedView().getValue();
    step.suggestedChange()
        .ifPresent(change -> {
          view.getSettings().ifPresent(settings -> settings.replace(change.settings()));
          view.getRunner().filter(_ -> change.restart()).ifPresent(ObservableRunner::restart);
        });
    if (hasRunAction()) {
      view.getRunner().ifPresent(run -> run.getRunner().play());
    } else if (!step.action().isEmpty()) {
      context
          .services()
          .notifications()
          .runReportingErrors(() -> new ControlHighlighter(context).fireControl(step.action()));
    }
    return true;
  }

  /** Shows the step's cards and highlights its controls, if the step's tab is selected. */
  void applyHighlights() {
    LessonStep.StepHighlights highlights = position.get().getStep().highlights();
    boolean onStepTab = highlights.tab().equalsIgnoreCase(context.selectedTab().get());
    var highlighter = new ControlHighlighter(context);
    highlighter.showCards(onStepTab ? highlights.cards() : List.of());
    highlighter.highlightControls(
        onStepTab ? highlights.controls() : List.of(),
        onStepTab && presenting.getValue(),
        controlStrip);
  }

  private void applyStep(LoadedDataset data) {
    context
        .services()
        .notifications()
        .runReportingErrors(() -> {
          stateApplier.applyStep(position.get().getStep(), data);
          applyHighlights();
          stateApplier.checkCardNames(position.get().getStep().highlights());
          new ViewStateBinding(context).applyState(position.get().getStep().state().views());
        });
    // A focused figure or slider would consume the arrow keys of a presentation remote.
    context.stage().getScene().getRoot().requestFocus();
  }
}
