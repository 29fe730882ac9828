package org.kernelscope.ui.trees;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.Timeline;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.util.Duration;
import org.kernelscope.experiment.teaching.BranchStages;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.teaching.BranchAnimationFigure;
import org.kernelscope.figure.tree.TreeRenderData;
import org.kernelscope.ui.controls.Widgets;

/**
 * Animates the branch from the root to the selected node, edge by edge, replacing the path figure.
 */
final class BranchAnimation {
  private static final double SECONDS_PER_EDGE = 1.3;

  /** The fraction of {@code SECONDS_PER_EDGE} during which an edge fades in. */
  private static final double FADE_FRACTION = 0.45;

  private final TreesModel model;
  private final BooleanProperty isVisible = new SimpleBooleanProperty();
  private final DoubleProperty visibleEdgeCount = new SimpleDoubleProperty();
  private final Timeline timeline = new Timeline();
  private final Button button = createToggleButton();
  private final ObservableValue<Optional<BranchStages>> branch;

  /** The target of the last step, so that a second step during the animation advances further. */
  private int requestedEdgeCount;

  BranchAnimation(TreesModel model) {
    this.model = model;
    branch =
        Bindings.createObjectBinding(
            () -> model.renderDataProperty().getValue().map(this::computeStages),
            model.renderDataProperty(),
            model.selectedNodeProperty());
    model.selectedNodeProperty().subscribe((_, _) -> replayIfVisible());
    model
        .renderDataProperty()
        .map(current -> current.map(renderData -> renderData.snapshot().config()))
        .subscribe((_, _) -> hideAnimation());
    model.restartCountProperty().subscribe((_, _) -> hideAnimation());
  }

  ObservableValue<Figure> bindFigure(ObservableValue<Figure> pathFigure) {
    return Bindings.createObjectBinding(
        () ->
            isVisible.get()
                ? branch
                    .getValue()
                    .<Figure>map(
                        stages -> new BranchAnimationFigure(stages, visibleEdgeCount.get()))
                    .orElse(Drawable.BLANK)
                : pathFigure.getValue(),
        isVisible,
        visibleEdgeCount,
        branch,
        pathFigure);
  }

  Button getButton() {
    return button;
  }

  private Button createToggleButton() {
    Button toggle =
        Widgets.createButton(
            "",
            "Animate this branch from the root, in space and in frequency, or go back to its kernels",
            () -> {
              if (isVisible.get()) {
                hideAnimation();
              } else {
                playAnimation();
              }
            },
            "quiet",
            "hands-on");
    toggle.setId("grow");
    toggle.textProperty().bind(isVisible.map(visible -> visible ? "Kernels" : "Grow"));
    return toggle;
  }

  /**
   * Advances by one edge, or rewinds to the root after the last. Returns false if the card is not
   * in a scene.
   */
  boolean advanceOneEdge() {
    if (button.getScene() == null) {
      return false;
    }
    int startEdgeCount = Math.max(requestedEdgeCount, (int) Math.ceil(visibleEdgeCount.get()));
    timeline.stop();
    visibleEdgeCount.set(startEdgeCount);
    if (isVisible.get() && startEdgeCount < getEdgeCount()) {
      requestedEdgeCount = startEdgeCount + 1;
      animateTo(requestedEdgeCount);
    } else {
      rewindToRoot();
    }
    return true;
  }

  private void playAnimation() {
    rewindToRoot();
    animateTo(getEdgeCount());
  }

  private void replayIfVisible() {
    if (isVisible.get()) {
      playAnimation();
    }
  }

  private void rewindToRoot() {
    timeline.stop();
    requestedEdgeCount = 0;
    visibleEdgeCount.set(0);
    isVisible.set(true);
  }

  private void hideAnimation() {
    timeline.stop();
    isVisible.set(false);
  }

  private void animateTo(int targetEdgeCount) {
    timeline.stop();
    List<KeyFrame> frames = new ArrayList<>();
    int firstEdge = (int) visibleEdgeCount.get() + 1;
    for (int edge = firstEdge; edge <= targetEdgeCount; edge++) {
      double startSeconds = (edge - firstEdge) * SECONDS_PER_EDGE;
      frames.add(
          new KeyFrame(
              Duration.seconds(startSeconds),
              new KeyValue(visibleEdgeCount, Math.max(visibleEdgeCount.get(), edge - 1))));
      frames.add(
          new KeyFrame(
              Duration.seconds(startSeconds + FADE_FRACTION * SECONDS_PER_EDGE),
              new KeyValue(visibleEdgeCount, edge)));
    }
    timeline.getKeyFrames().setAll(frames);
    timeline.playFromStart();
  }

  private int getEdgeCount() {
    return branch.getValue().map(BranchStages::edgeCount).orElse(0);
  }

  private BranchStages computeStages(TreeRenderData renderData) {
    int edge = model.selectedNodeProperty().get().resolveIn(renderData.getTree()).edge();
    return BranchStages.of(
        renderData.getTree(),
        edge,
        renderData.snapshot().problem().grid(),
        renderData.windows().get(edge));
  }
}
