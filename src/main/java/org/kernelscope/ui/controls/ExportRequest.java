package org.kernelscope.ui.controls;

import javafx.event.Event;
import javafx.event.EventType;
import javafx.stage.Stage;
import javafx.stage.Window;

/** An event that asks the main window to export a {@link Card}. */
public final class ExportRequest extends Event {
  public static final EventType<ExportRequest> EXPORT = new EventType<>(ANY, "EXPORT");

  private static final long serialVersionUID = 1;

  private final transient Card card;

  private ExportRequest(Card card) {
    super(EXPORT);
    this.card = card;
  }

  /** Fires the request at the top-level owner of the window that contains {@code card}. */
  static void fire(Card card) {
    Window window = card.getScene().getWindow();
    while (window instanceof Stage stage && stage.getOwner() != null) {
      window = stage.getOwner();
    }
    window.fireEvent(new ExportRequest(card));
  }

  public Card getCard() {
    return card;
  }
}
