package org.kernelscope.ui.teaching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.teaching.PixelPosition;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.teaching.KernelSelectorFigure;
import org.kernelscope.figure.teaching.PixelConvolutionFigure;
import org.kernelscope.figure.teaching.PixelGridMapper;
import org.kernelscope.figure.teaching.ThresholdFigure;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.WindowFixture;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.parameters.SettingsModel;
import org.testfx.util.WaitForAsyncUtils;

class ExplainViewTest extends WindowFixture {
  private void selectTopic(String topic) {
    waitForRun();
    clickOn("Explain");
    clickOn(
        lookup(".topics .toggle-button")
            .match(node -> topic.equals(((Labeled) node).getText()))
            .<Node>query());
  }

  private <T> T waitForTarget(String selector, Class<T> type) {
    DrawableView view = lookup(selector + " .picture").query();
    Callable<Optional<T>> findFirst =
        () ->
            view.getHitRegions().stream()
                .map(HitRegion::target)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    waitUntil(() -> findFirst.call().isPresent());
    return callOnFxThread(findFirst).orElseThrow();
  }

  private Point2D toScreen(String selector, double x, double y) {
    return callOnFxThread(() -> lookup(selector + " .picture").query().localToScreen(x, y));
  }

  private Point2D toScreen(String selector, PixelPosition pixel) {
    Rect cell =
        waitForTarget(selector, PixelGridMapper.class).getPatchBounds(pixel, Size2D.square(1));
    return toScreen(selector, cell.centerX(), cell.centerY());
  }

  private PixelConvolutionFigure getConvolutionFigure() {
    FigureView view = lookup("#arithmetic-figure").query();
    return (PixelConvolutionFigure) ((KernelSelectorFigure) view.getFigure()).content();
  }

  private void clickButton(String text) {
    waitForText(text);
    WaitForAsyncUtils.waitForFxEvents();
    clickOn(text);
  }

  @Test
  void hoverShowsThePixelSumAndTheAnimationStartsAtTheOrigin() {
    selectTopic("Arithmetic");
    clickHitRegion("#arithmetic-figure", new KernelIndex(4));
    moveTo(toScreen("#arithmetic-figure", new PixelPosition(20, 7)));
    waitUntil(() -> getConvolutionFigure().convolution().pixel().equals(new PixelPosition(20, 7)));
    PixelConvolutionFigure figure = callOnFxThread(this::getConvolutionFigure);
    assertThat(figure.convolution().sum())
        .isCloseTo(figure.maps().responses().get(4, 20, 7, 0), within(1e-4));

    clickOn("#slide");
    waitUntil(() ->
        getConvolutionFigure().sliding()
            && getConvolutionFigure().convolution().pixel().column() > 2);
    assertThat(callOnFxThread(this::getConvolutionFigure).convolution().pixel().row())
        .isLessThan(20);
  }

  @Test
  void hoverOverAFeatureInTheKernelsViewShowsItsSum() {
    waitForRun();
    clickHitRegion("#features-figure", new KernelIndex(2));
    waitForText("→  feature");
    moveTo("#beta");
    waitForText("point at a pixel");
  }

  @Test
  void twoHalfStepsCompleteOneIteration() {
    selectTopic("Half steps");
    clickButton("Start the proximal solver");
    waitForText("at the start");
    clickButton("Take the T-step");
    waitForText("after the T-step of iteration 1");
    clickButton("Take the X-step");
    waitForText("after the X-step of iteration 1");
    assertThat(
            callOnFxThread(
                () -> window.getModels().kernels().getRun().statusTextProperty().getValue()))
        .isEqualTo("Paused · Iteration 1");
  }

  @Test
  void draggingTheThresholdSetsBetaAsOneUndoStep() {
    selectTopic("Threshold");
    ThresholdFigure.ValueAxisMapper axis =
        waitForTarget("#threshold-figure", ThresholdFigure.ValueAxisMapper.class);
    double y = axis.bounds().centerY();
    drag(toScreen("#threshold-figure", axis.toX(0.5), y))
        .dropTo(toScreen("#threshold-figure", axis.toX(2), y));
    SettingsModel settings = window.getModels().kernels().getSettingsModel();
    assertThat(callOnFxThread(settings::get).get(TransformParameters.BETA))
        .isCloseTo(2, within(0.05));
    interact(settings.getUndoable()::undo);
    assertThat(callOnFxThread(settings::get)).isEqualTo(Settings.DEFAULTS);
  }

  @Test
  void learningResumesFromAnEditedKernelButNotFromAZeroKernel() {
    selectTopic("Painter");
    KernelBank learned = waitForRun().bank();
    clickButton("Clear");
    waitForText("Paint on before learning");
    assertThat(waitForRun().bank()).isEqualTo(learned);

    WaitForAsyncUtils.waitForFxEvents();
    drag(toScreen("#painter-figure", new PixelPosition(1, 2)))
        .dropTo(toScreen("#painter-figure", new PixelPosition(3, 2)));
    waitForText("Paused · Iteration 0");
    clickButton("Learn from here");
    KernelBank start =
        waitForRun(run -> run.snapshot().initialBank().kernel(0)[0] == 0).snapshot().initialBank();
    assertThat(IntStream.range(0, 25).filter(i -> start.kernel(0)[i] > 0))
        .containsExactly(7, 12, 17);
    assertThat(start.kernel(1)).isEqualTo(learned.kernel(1));
  }
}
