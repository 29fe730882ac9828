package org.kernelscope.ui.trees;

import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.ZoomEvent;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.ui.canvas.DrawableView;

/** Zooming, panning and folding the tree, with the mouse or the keyboard. */
final class TreeGestures {
  static final double ZOOM_STEP = 1.5;

  /** The scroll distance, in pixels, that zooms by a factor of e. */
  private static final double SCROLL_PIXELS_PER_LOG_ZOOM = 200;

  private static final double PAN_STEP = 0.2;

  private final TreesModel model;
  private final DrawableView view;
  private double lastX;
  private double lastY;

  TreeGestures(TreesModel model, DrawableView view) {
    this.model = model;
    this.view = view;
    view.addEventHandler(
        ScrollEvent.SCROLL,
        e -> zoom(Math.exp(e.getDeltaY() / SCROLL_PIXELS_PER_LOG_ZOOM), e.getX(), e.getY()));
    view.addEventHandler(ZoomEvent.ZOOM, e -> zoom(e.getZoomFactor(), e.getX(), e.getY()));
    view.addEventHandler(MouseEvent.MOUSE_PRESSED, this::storePointerPosition);
    view.addEventHandler(
        MouseEvent.MOUSE_DRAGGED,
        e -> {
          pan((e.getX() - lastX) / view.getWidth(), (e.getY() - lastY) / view.getHeight());
          storePointerPosition(e);
        });
    view.addEventHandler(
        MouseEvent.MOUSE_CLICKED,
        e -> {
          if (e.getClickCount() == 2) {
            view.findHitRegion(e.getX(), e.getY())
                .ifPresent(region -> {
                  model.selectNode(region.target());
                  model.toggleCollapsed();
                });
          }
        });
    view.addEventFilter(KeyEvent.KEY_PRESSED, this::handleKeyPress);
  }

  /** Zooms about the selected node, or about the centre if that node is not visible. */
  void zoom(double factor) {
    Rect anchor =
        view.getHitRegions().stream()
            .filter(region -> region.target().equals(model.selectedNodeProperty().get()))
            .map(HitRegion::box)
            .findFirst()
            .orElse(new Rect(0, 0, view.getWidth(), view.getHeight()));
    zoom(factor, anchor.centerX(), anchor.centerY());
  }

  private void zoom(double factor, double x, double y) {
    model
        .viewportProperty()
        .set(
            model
                .viewportProperty()
                .get()
                .zoomAt(factor, x / view.getWidth(), y / view.getHeight()));
  }

  private void pan(double dx, double dy) {
    model.viewportProperty().set(model.viewportProperty().get().pan(dx, dy));
  }

  private void storePointerPosition(MouseEvent event) {
    lastX = event.getX();
    lastY = event.getY();
  }

  private void handleKeyPress(KeyEvent event) {
    if (event.isShortcutDown() || (event.getCode().isArrowKey() && !event.isShiftDown())) {
      return;
    }
    switch (event.getCode()) {
      case PLUS, EQUALS, ADD -> zoom(ZOOM_STEP);
      case MINUS, SUBTRACT -> zoom(1 / ZOOM_STEP);
      case DIGIT0, NUMPAD0 -> model.resetViewport();
      case ENTER -> model.toggleCollapsed();
      case LEFT -> pan(PAN_STEP, 0);
      case RIGHT -> pan(-PAN_STEP, 0);
      case UP -> pan(0, PAN_STEP);
      case DOWN -> pan(0, -PAN_STEP);
      default -> {
        return;
      }
    }
    event.consume();
  }
}
