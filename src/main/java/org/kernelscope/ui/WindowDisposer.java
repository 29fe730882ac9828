package org.kernelscope.ui;

import javafx.application.Platform;
import javafx.event.Event;
import javafx.event.EventDispatchChain;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/**
 * Clears the static references through which JavaFX keeps a closed window reachable, and with it
 * the window's datasets, solvers and history.
 */
final class WindowDisposer {
  /** Longer than any dispatch chain of the window. */
  private static final int DISPATCHER_COUNT = 256;

  private WindowDisposer() {}

  static void install(Stage stage) {
    // The toolkit references the last full-screen window until that leaves full screen.
    stage.addEventHandler(WindowEvent.WINDOW_HIDING, _ -> stage.setFullScreen(false));
    stage.addEventHandler(
        WindowEvent.WINDOW_HIDDEN,
        _ ->
            Platform.runLater(
                () -> Event.fireEvent(WindowDisposer::fillChain, new Event(Event.ANY))));
  }

  /**
   * JavaFX reuses one dispatch chain, and does not clear the entries that a popup or dialog added
   * during a dispatch. A longer chain overwrites them.
   */
  private static EventDispatchChain fillChain(EventDispatchChain chain) {
    for (int i = 0; i < DISPATCHER_COUNT; i++) {
      chain.append((event, _) -> event);
    }
    return chain;
  }
}
