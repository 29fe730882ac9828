package org.kernelscope.ui.teaching;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.Timeline;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.teaching.PixelConvolution;
import org.kernelscope.experiment.teaching.PixelPosition;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.teaching.KernelSelectorFigure;
import org.kernelscope.figure.teaching.PixelConvolutionFigure;
import org.kernelscope.figure.teaching.PixelGridMapper;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.kernels.KernelsModel;

/**
 * Shows the convolution sum at the pixel under the pointer, or animates the kernel across the
 * image.
 */
final class PixelInspectorTopic implements Topic {
  private static final double MIN_PIXELS_PER_SECOND = 40;

  /** The maximum duration of the animation. Large images are traversed faster. */
  private static final double MAX_SECONDS = 30;

  private static final Map<KeyCode, PixelPosition> KEY_OFFSETS =
      Map.of(
          KeyCode.LEFT, new PixelPosition(0, -1),
          KeyCode.RIGHT, new PixelPosition(0, 1),
          KeyCode.UP, new PixelPosition(-1, 0),
          KeyCode.DOWN, new PixelPosition(1, 0));

  private final KernelsModel model;
  private final Card card;

  /** The selected pixel. While it is empty, the pixel with the maximum response is shown. */
  private final ObjectProperty<Optional<PixelPosition>> pixel =
      new SimpleObjectProperty<>(Optional.empty());

  private final DoubleProperty progress = new SimpleDoubleProperty();
  private final BooleanProperty animationStarted = new SimpleBooleanProperty();
  private final Timeline animation = new Timeline();

  PixelInspectorTopic(KernelsModel model) {
    this.model = model;
    FigureView view =
        TopicWidgets.createFigureView(
            "arithmetic-figure",
            model,
            Bindings.createObjectBinding(
                () ->
                    model
                        .featuresProperty()
                        .getValue()
                        .map(this::createFigure)
                        .orElse(Drawable.BLANK),
                model.featuresProperty(),
                model.selectedKernelProperty(),
                pixel,
                animationStarted));
    view.getDrawableView().addEventHandler(MouseEvent.MOUSE_MOVED, e -> handleMouse(e, view));
    view.getDrawableView().addEventHandler(MouseEvent.MOUSE_PRESSED, e -> handleMouse(e, view));
    view.getDrawableView().addEventHandler(MouseEvent.MOUSE_DRAGGED, e -> handleMouse(e, view));
    view.addEventFilter(KeyEvent.KEY_PRESSED, this::handleKey);
    progress.subscribe(() ->
        getImageSize()
            .ifPresent(size ->
                pixel.set(
                    Optional.of(
                        PixelPosition.ofIndex(
                            Math.round(progress.get() * (size.area() - 1)), size)))));
    animation.setOnFinished(_ -> reset());
    Button play =
        Widgets.createButton(
            "", "Slide the kernel across the image, or stop it", this::advance, "small");
    play.setId("slide");
    play.textProperty()
        .bind(
            animation
                .statusProperty()
                .map(_ -> isAnimating() ? "Stop sliding" : "Slide the kernel"));
    card =
        TopicWidgets.createInteractiveCard(
                "Arithmetic",
                "One response is the sum of a patch times the flipped kernel, and β is then taken off"
                    + " it. The patch is in units of the data’s standard deviation. Equations 6 and 28.",
                view)
            .withSubtitle(new SimpleStringProperty("point at a pixel, or use the arrow keys"))
            .withTool(play);
  }

  @Override
  public CardGrid.LayoutNode createLayout() {
    return CardGrid.createCell(1, card);
  }

  @Override
  public void setActive(boolean active) {
    animation.pause();
  }

  @Override
  public void reset() {
    stopAnimation();
    pixel.set(Optional.empty());
  }

  @Override
  public boolean advance() {
    if (isAnimating()) {
      animation.pause();
    } else if (animationStarted.get()) {
      animation.play();
    } else {
      getImageSize().ifPresent(this::startAnimation);
    }
    return true;
  }

  private void startAnimation(Size2D size) {
    double seconds = Math.min(MAX_SECONDS, size.area() / MIN_PIXELS_PER_SECOND);
    progress.set(0);
    animation
        .getKeyFrames()
        .setAll(
            List.of(
                new KeyFrame(javafx.util.Duration.seconds(seconds), new KeyValue(progress, 1))));
    pixel.set(Optional.of(new PixelPosition(0, 0)));
    animationStarted.set(true);
    animation.playFromStart();
  }

  private void stopAnimation() {
    animation.stop();
    animationStarted.set(false);
  }

  private boolean isAnimating() {
    return animation.getStatus() == Animation.Status.RUNNING;
  }

  private Optional<Size2D> getImageSize() {
    return model.featuresProperty().getValue().map(maps -> maps.region().extent());
  }

  private PixelPosition getSelectedPixel(FeatureMaps maps) {
    return pixel
        .get()
        .orElseGet(() ->
            PixelPosition.findMaximum(
                maps.responses(), TopicWidgets.getKernelIndex(model, maps.run().bank())))
        .clampTo(maps.region().extent());
  }

  private Drawable createFigure(FeatureMaps maps) {
    int kernel = TopicWidgets.getKernelIndex(model, maps.run().bank());
    PixelConvolution convolution = PixelConvolution.of(maps, kernel, getSelectedPixel(maps));
    return new KernelSelectorFigure(
        maps.run().bank(),
        kernel,
        new PixelConvolutionFigure(maps, kernel, convolution, animationStarted.get()));
  }

  private void handleMouse(MouseEvent e, FigureView view) {
    if (!isAnimating() || e.isPrimaryButtonDown()) {
      TopicWidgets.findTarget(e, view, PixelGridMapper.class)
          .ifPresent(mapper -> selectPixel(mapper.findPixel(e.getX(), e.getY())));
    }
  }

  private void handleKey(KeyEvent key) {
    PixelPosition offset = KEY_OFFSETS.get(key.getCode());
    if (offset != null) {
      model
          .featuresProperty()
          .getValue()
          .map(this::getSelectedPixel)
          .ifPresent(from ->
              selectPixel(
                  new PixelPosition(from.row() + offset.row(), from.column() + offset.column())));
      key.consume();
    }
  }

  private void selectPixel(PixelPosition position) {
    stopAnimation();
    if (!pixel.get().equals(Optional.of(position))) {
      pixel.set(Optional.of(position));
    }
  }
}
