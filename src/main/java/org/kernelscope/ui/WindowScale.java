package org.kernelscope.ui;

import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.StackPane;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.UserPreferences;

/**
 * The root font size, from the window's size and the user's zoom. Every length in the stylesheets
 * is in em, so it scales the whole interface.
 */
final class WindowScale {
  private static final String ZOOM_KEY = "zoom";
  private static final int DEFAULT_ZOOM = 100;
  private static final int MIN_ZOOM = 70;
  private static final int MAX_ZOOM = 200;
  private static final int ZOOM_STEP = 10;

  /** The smallest window, in em, in which every view fits. */
  private static final double MIN_WIDTH_EM = 87;

  private static final double MIN_HEIGHT_EM = 52;

  /** The top bar does not scroll, so its width limits the zoom. */
  private static final double TOP_BAR_WIDTH_EM = 72;

  private final IntegerProperty zoomPercent = new SimpleIntegerProperty();
  private final ObservableValue<Boolean> presenting;

  WindowScale(UserPreferences preferences, ObservableValue<Boolean> presenting) {
    this.presenting = presenting;
    setZoom(preferences.getInt(ZOOM_KEY, DEFAULT_ZOOM));
    zoomPercent.subscribe((_, percent) -> preferences.put(ZOOM_KEY, percent));
  }

  void install(Scene scene) {
    Parent root = scene.getRoot();
    root.styleProperty()
        .bind(
            Bindings.createStringBinding(
                () -> "-fx-font-size: " + computeFontSize(root.getLayoutBounds()) + "px",
                root.layoutBoundsProperty(),
                zoomPercent,
                presenting));
    scene.getAccelerators().put(KeyCombination.valueOf("Shortcut+Add"), this::zoomIn);
    scene.getAccelerators().put(KeyCombination.valueOf("Shortcut+Plus"), this::zoomIn);
    scene.getAccelerators().put(KeyCombination.valueOf("Shortcut+Subtract"), this::zoomOut);
  }

  /** Puts {@code view} in a scroll pane while the zoom may leave it too little room. */
  ObservableValue<Node> wrapIfZoomed(ObservableValue<Node> view) {
    return Bindings.createBooleanBinding(
            () -> zoomPercent.get() > DEFAULT_ZOOM && !presenting.getValue(),
            zoomPercent,
            presenting)
        .flatMap(isZoomed -> isZoomed ? view.map(WindowScale::createViewport) : view);
  }

  private static Node createViewport(Node view) {
    var content = new StackPane(view);
    content.setStyle("-fx-min-width: " + MIN_WIDTH_EM + "em; -fx-min-height: 46em");
    var viewport = new ScrollPane(content);
    viewport.setFitToWidth(true);
    viewport.setFitToHeight(true);
    return viewport;
  }

  List<MenuItem> createMenuItems() {
    return List.of(
        Widgets.createMenuItem("Zoom In", "Shortcut+Equals", this::zoomIn),
        Widgets.createMenuItem("Zoom Out", "Shortcut+Minus", this::zoomOut),
        Widgets.createMenuItem("Actual Size", "Shortcut+0", () -> setZoom(DEFAULT_ZOOM)));
  }

  private void zoomIn() {
    setZoom(zoomPercent.get() + ZOOM_STEP);
  }

  private void zoomOut() {
    setZoom(zoomPercent.get() - ZOOM_STEP);
  }

  private void setZoom(int percent) {
    zoomPercent.set(Math.clamp(percent, MIN_ZOOM, MAX_ZOOM));
  }

  /** In whole pixels, which keeps text sharp. */
  private long computeFontSize(Bounds window) {
    double width = window.getWidth();
    double height = window.getHeight();
    if (presenting.getValue()) {
      return (long) Math.max(13, Math.min(width / 67, height / 37.5));
    }
    double maxFitting = Math.max(11, Math.min(width / MIN_WIDTH_EM, height / MIN_HEIGHT_EM));
    long unzoomed = (long) Math.min(maxFitting, Math.clamp(width / 135, 13, 26));
    return Math.min(
        Math.round(unzoomed * zoomPercent.get() / 100.0),
        Math.max(unzoomed, (long) (width / TOP_BAR_WIDTH_EM)));
  }
}
