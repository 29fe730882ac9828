package org.kernelscope.ui.controls;

import javafx.beans.value.ObservableValue;
import javafx.scene.layout.Region;

/** A pane of further cards that opens below those of a {@link ViewLayout}. */
public interface Drawer {
  Region getNode();

  ObservableValue<Boolean> openProperty();

  /** True while one of its cards fills the view. */
  ObservableValue<Boolean> cardExpandedProperty();

  void open();

  /** Restores an expanded card, or else closes the drawer. */
  void handleEscape();
}
