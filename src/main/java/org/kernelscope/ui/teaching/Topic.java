package org.kernelscope.ui.teaching;

import org.kernelscope.ui.controls.CardGrid;

/** One page of the Explain view. */
interface Topic {
  CardGrid.LayoutNode createLayout();

  /** Called when the topic becomes visible or hidden. */
  default void setActive(boolean active) {}

  /** Discards the user's changes to the topic's state. */
  default void reset() {}

  /**
   * Runs the topic's action for a presentation remote's action key. Returns false if it has none.
   */
  default boolean advance() {
    return false;
  }
}
