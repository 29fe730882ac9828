package org.kernelscope.ui.lessons;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.Parent;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;

/** Switches a window to full screen with a large font. */
final class PresentationMode {
  private static final PseudoClass PRESENTING = PseudoClass.getPseudoClass("presenting");

  private final BooleanProperty enabled = new SimpleBooleanProperty();

  PresentationMode(Stage stage, Parent root) {
    enabled.subscribe((_, active) -> {
      root.pseudoClassStateChanged(PRESENTING, active);
      root.requestFocus();
      // Disables the default exit key, because Esc must first collapse an expanded card.
      stage.setFullScreenExitKeyCombination(active ? KeyCombination.NO_MATCH : null);
      stage.setFullScreenExitHint(active ? "" : null);
      stage.setFullScreen(active);
    });
    // A focused MenuButton consumes Esc even while its menu is closed.
    stage.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ESCAPE
              && key.getTarget() instanceof MenuButton menu
              && !menu.isShowing()) {
            menu.getParent().fireEvent(key.copyFor(menu.getParent(), menu.getParent()));
            key.consume();
          }
        });
    stage.addEventHandler(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ESCAPE) {
            enabled.set(false);
          } else if (key.getCode() == KeyCode.F5 && key.isShiftDown()) {
            toggle();
          }
        });
  }

  BooleanProperty enabledProperty() {
    return enabled;
  }

  void toggle() {
    enabled.set(!enabled.get());
  }
}
