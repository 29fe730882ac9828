package org.kernelscope.ui.lessons;

/** A sequence of steps that the presentation keys navigate. */
interface StepNavigator {
  /** Moves {@code offset} steps forward, or backward if it is negative. */
  void move(int offset);

  /** Restores the current step's initial state. */
  void reset();

  /** Shows or hides the speaker notes, if there are any. */
  default void toggleNotes() {}

  /** Returns true if the action key runs the learner even where the view has its own action. */
  default boolean hasRunAction() {
    return false;
  }

  /** Applies the step's suggested change. Returns false if there is none. */
  default boolean demonstrate() {
    return false;
  }
}
