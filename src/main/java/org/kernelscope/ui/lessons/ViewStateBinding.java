package org.kernelscope.ui.lessons;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.ToggleButton;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.lesson.StepViewState;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.inspector.InspectorPage;
import org.kernelscope.ui.kernels.KernelsView;
import org.kernelscope.ui.services.View;
import org.kernelscope.ui.sweep.SweepView;

/** Captures and restores the cards' modes, the inspector and the displayed sweep. */
record ViewStateBinding(LessonContext context) {
  /** The key of the inspector's page in {@link StepViewState#modes}. */
  private static final String INSPECTOR_KEY = "Inspector";

  StepViewState captureState() {
    Map<String, List<String>> modes = new TreeMap<>();
    for (Card card : new ControlHighlighter(context).getCards()) {
      List<String> labels =
          streamButtons(card).filter(ToggleButton::isSelected).map(ToggleButton::getText).toList();
      if (!labels.isEmpty()) {
        modes.put(card.getName(), labels);
      }
    }
    View view = context.selectedView().getValue();
    boolean inspectorOpen =
        view instanceof KernelsView && context.inspector().openProperty().getValue();
    if (inspectorOpen) {
      modes.put(
          INSPECTOR_KEY, List.of(Widgets.formatEnum(context.inspector().pageProperty().get())));
    }
    return new StepViewState(
        modes,
        inspectorOpen,
        context
            .sweeps()
            .displayedSweepProperty()
            .get()
            .filter(sweep -> view instanceof SweepView && !sweep.cells().isEmpty()));
  }

  /**
   * Restores {@code state} in the selected view.
   *
   * @throws InvalidInputException if it names a mode that the view lacks
   */
  void applyState(StepViewState state) {
    state.sweep().ifPresent(sweep -> context.sweeps().loadSweeps(List.of(sweep)));
    if (state.inspectorOpen()) {
      context.inspector().open();
    } else {
      context.inspector().close();
    }
    context.inspector().pageProperty().set(List.of(InspectorPage.values()).getFirst());
    List<Card> cards = new ControlHighlighter(context).getCards();
    cards.stream()
        .flatMap(ViewStateBinding::streamGroups)
        .forEach(SegmentedButtons::resetSelection);
    state
        .modes()
        .forEach((title, labels) -> labels.forEach(label -> selectMode(cards, title, label)));
  }

  private void selectMode(List<Card> cards, String title, String label) {
    Supplier<InvalidInputException> error =
        () ->
            new InvalidInputException(
                "This step asks for a mode “%s” of “%s”, and there is none."
                    .formatted(label, title));
    if (INSPECTOR_KEY.equals(title)) {
      context
          .inspector()
          .pageProperty()
          .set(
              Stream.of(InspectorPage.values())
                  .filter(page -> Widgets.formatEnum(page).equalsIgnoreCase(label))
                  .findFirst()
                  .orElseThrow(error));
    } else {
      cards.stream()
          .filter(card -> card.getName().equals(title))
          .flatMap(ViewStateBinding::streamButtons)
          .filter(button -> button.getText().equalsIgnoreCase(label))
          .findFirst()
          .orElseThrow(error)
          .fire();
    }
  }

  private static Stream<SegmentedButtons> streamGroups(Card card) {
    return card.lookupAll(".segments").stream().map(SegmentedButtons.class::cast);
  }

  private static Stream<ToggleButton> streamButtons(Card card) {
    return streamGroups(card).flatMap(group -> group.getButtons().stream());
  }
}
