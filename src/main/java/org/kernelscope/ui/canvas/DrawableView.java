package org.kernelscope.ui.canvas;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;
import javafx.scene.transform.Transform;
import javafx.stage.Screen;
import javafx.stage.Window;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.ThemedColor;

/**
 * Paints a {@link Drawable} at the view's size, at most once per frame. Hit regions have tooltips,
 * and can be selected with the mouse or the arrow keys.
 */
public final class DrawableView extends Region {
  /** The margin, in pixels, for the outline of a selected region. */
  private static final double MARGIN = 4;

  /** The maximum canvas side, in device pixels, that every GPU supports. */
  private static final double MAX_CANVAS_SIZE = 4096;

  private final Canvas canvas = new Canvas();

  /** An empty node from which the font size and the theme resolved by CSS are read. */
  private final Text styleProbe = new Text();

  private final Tooltip tooltip = new Tooltip();
  private Drawable drawable = Drawable.BLANK;
  private int renderScale = 1;
  private List<HitRegion> hitRegions = List.of();
  private @Nullable Object highlighted;
  private Consumer<Object> onSelect = _ -> {};

  public DrawableView() {
    getStyleClass().add("picture");
    setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    setMinSize(0, 0);
    canvas.setManaged(false);
    styleProbe.setManaged(false);
    styleProbe.getStyleClass().add("probe");
    styleProbe.fontProperty().subscribe(this::requestLayout);
    styleProbe.fillProperty().subscribe(this::requestLayout);
    getChildren().addAll(canvas, styleProbe);
    sceneProperty()
        .flatMap(scene -> scene.windowProperty().flatMap(Window::renderScaleXProperty))
        .subscribe(_ -> requestLayout());
    tooltip.setShowDelay(Duration.millis(350));
    setOnMouseMoved(e -> updateHover(findHitRegion(e.getX(), e.getY())));
    setOnMouseClicked(e -> {
      if (e.isStillSincePress()) {
        findHitRegion(e.getX(), e.getY()).ifPresent(this::selectRegion);
      }
    });
    addEventHandler(KeyEvent.KEY_PRESSED, this::moveSelection);
  }

  public void setDrawable(Drawable newDrawable) {
    drawable = newDrawable;
    requestLayout();
  }

  /**
   * Outlines the regions whose target equals {@code selection}, and passes selected targets to
   * {@code handler}.
   */
  public void bindSelection(ObservableValue<?> selection, Consumer<Object> handler) {
    onSelect = handler;
    setFocusTraversable(true);
    selection.subscribe(target -> {
      highlighted = target;
      requestLayout();
    });
  }

  /** Renders at {@code factor} times the screen resolution, for a screenshot. */
  public void setRenderScale(int factor) {
    double outputScale =
        Screen.getScreens().stream().mapToDouble(Screen::getOutputScaleX).max().orElse(1);
    double maxSide = Math.ceil(outputScale) * Math.max(1, Math.max(getWidth(), getHeight()));
    renderScale = Math.clamp((long) (MAX_CANVAS_SIZE / maxSide), 1, factor);
    canvas.getTransforms().setAll(Transform.scale(1.0 / renderScale, 1.0 / renderScale));
    requestLayout();
  }

  public Drawable getDrawable() {
    return drawable;
  }

  /** Returns the hit regions of the last repaint. */
  public List<HitRegion> getHitRegions() {
    return hitRegions;
  }

  /** Returns the topmost hit region at ({@code x}, {@code y}), in local coordinates. */
  public Optional<HitRegion> findHitRegion(double x, double y) {
    return hitRegions.reversed().stream().filter(region -> region.box().contains(x, y)).findFirst();
  }

  @Override
  protected void layoutChildren() {
    canvas.setWidth(renderScale * getWidth());
    canvas.setHeight(renderScale * getHeight());
    canvas.getGraphicsContext2D().setTransform(renderScale, 0, 0, renderScale, 0, 0);
    Window window = getScene() == null ? null : getScene().getWindow();
    double pixelSize = window == null ? 1 : 1 / window.getRenderScaleX();
    boolean dark = styleProbe.getFill() instanceof Color text && text.getBrightness() > 0.5;
    var surface = new CanvasSurface(canvas, styleProbe.getFont().getSize(), pixelSize, dark);
    Rect area = new Rect(0, 0, getWidth(), getHeight()).inset(MARGIN);
    if (area.width() > 0 && area.height() > 0) {
      drawable.paint(surface, area);
    }
    hitRegions = List.copyOf(surface.getHitRegions());
    for (HitRegion region : hitRegions) {
      if (region.target().equals(highlighted)) {
        surface.drawFrame(surface.snap(region.box().inset(-2)), ThemedColor.ACCENT, 2);
        setAccessibleHelp(region.description());
      }
    }
  }

  private void updateHover(Optional<HitRegion> region) {
    String description = region.map(HitRegion::description).orElse("");
    setCursor(region.isPresent() && isFocusTraversable() ? Cursor.HAND : Cursor.DEFAULT);
    if (!description.equals(tooltip.getText())) {
      Tooltip.uninstall(this, tooltip);
      tooltip.hide();
      tooltip.setText(description);
      if (!description.isEmpty()) {
        Tooltip.install(this, tooltip);
      }
    }
  }

  private void selectRegion(HitRegion region) {
    if (isFocusTraversable()) {
      requestFocus();
      onSelect.accept(region.target());
    }
  }

  private void moveSelection(KeyEvent key) {
    Optional<HitRegion> from =
        hitRegions.stream().filter(candidate -> candidate.target().equals(highlighted)).findFirst();
    if (key.getCode().isArrowKey() && !hitRegions.isEmpty()) {
      from.map(region -> ArrowKeyNavigation.findNeighbor(region, key.getCode(), hitRegions))
          .or(() -> Optional.of(hitRegions.getFirst()))
          .ifPresent(this::selectRegion);
      key.consume();
    }
  }
}
