package org.kernelscope.ui.controls;

import javafx.scene.control.ScrollPane;
import javafx.scene.control.skin.ScrollPaneSkin;

/**
 * The skin that the stylesheet sets on every scroll pane. The default skin caches its viewport as
 * an image, which JavaFX retains after the pane is discarded, until memory is low.
 */
public final class UncachedScrollSkin extends ScrollPaneSkin {
  public UncachedScrollSkin(ScrollPane pane) {
    super(pane);
    getChildren().forEach(child -> child.setCache(false));
  }
}
