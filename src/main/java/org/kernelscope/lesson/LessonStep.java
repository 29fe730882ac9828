package org.kernelscope.lesson;

import java.util.List;
import java.util.Optional;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.learner.LearnerType;

/**
 * One step of a lesson: its text, its initial state and a task.
 *
 * @param suggestedChange the change that "Show me" applies, if there is one
 * @param action what "Show me" does after that change: {@link #RUN_ACTION}, the label of a button
 *     or menu item on a card, or empty
 */
public record LessonStep(
    StepText text,
    StepHighlights highlights,
    StepState state,
    Optional<SuggestedChange> suggestedChange,
    String action) {
  /** The action that runs the learner. */
  public static final String RUN_ACTION = "run";

  /** Returns a copy that {@code equals} can compare: a sweep's images are compared by identity. */
  public LessonStep withoutSweep() {
    return new LessonStep(
        text,
        highlights,
        new StepState(
            state.data(),
            state.dataOptions(),
            state.settings(),
            state.initialKernels(),
            state.laterKernels(),
            state.imageIndex(),
            state.layer(),
            state.selectedIndex(),
            state.paused(),
            state.speed(),
            new StepViewState(
                state.views().modes(), state.views().inspectorOpen(), Optional.empty())),
        suggestedChange,
        action);
  }

  /** New settings, and whether the run restarts from the seed instead of the current result. */
  public record SuggestedChange(Settings settings, boolean restart) {}

  /**
   * The text of a step.
   *
   * @param equation may contain subscripts and superscripts, as in a figure's labels
   * @param notes the speaker notes, which are hidden by default
   */
  public record StepText(String title, String text, String task, String equation, String notes) {}

  /**
   * The parts of the window that the step highlights.
   *
   * @param cards card titles; if empty, every card of the tab is visible
   * @param controls parameter keys
   */
  public record StepHighlights(String tab, List<String> cards, List<String> controls) {
    /**
     * Returns the learner that the step's settings belong to: a lesson file names it by its tab.
     */
    public LearnerType getLearnerType() {
      return LearnerType.ALL.stream()
          .filter(type -> type.getDisplayName().equalsIgnoreCase(tab))
          .findFirst()
          .orElse(LearnerType.KERNELS);
    }
  }
}
