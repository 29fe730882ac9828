package org.kernelscope.ui.teaching;

import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.teaching.Histogram;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.Ticks;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.teaching.ThresholdFigure;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.kernels.KernelCards;
import org.kernelscope.ui.kernels.KernelsModel;

/** A histogram of responses, with a draggable line that sets β. */
final class ThresholdTopic implements Topic {
  /** An arrow key moves the line by this fraction of the axis limit. */
  private static final double KEY_STEP = 0.02;

  private final KernelsModel model;
  private final Card card;

  /** The axis, frozen during a drag although the kernels change. */
  private final ObjectProperty<Optional<ThresholdFigure.ValueAxisMapper>> dragAxis =
      new SimpleObjectProperty<>(Optional.empty());

  ThresholdTopic(KernelsModel model) {
    this.model = model;
    var view =
        new FigureView(
            Bindings.createObjectBinding(
                () ->
                    model
                        .featuresProperty()
                        .getValue()
                        .map(this::createFigure)
                        .orElse(Drawable.BLANK),
                model.featuresProperty(),
                model.getSettingsModel().settingsProperty(),
                dragAxis));
    view.setId("threshold-figure");
    DrawableView drawableView = view.getDrawableView();
    drawableView.setFocusTraversable(true);
    drawableView.addEventHandler(
        MouseEvent.MOUSE_PRESSED,
        e -> {
          model.getSettingsModel().endDrag();
          dragAxis.set(TopicWidgets.findTarget(e, view, ThresholdFigure.ValueAxisMapper.class));
          handleDrag(e);
        });
    drawableView.addEventHandler(MouseEvent.MOUSE_DRAGGED, this::handleDrag);
    drawableView.addEventHandler(
        MouseEvent.MOUSE_RELEASED,
        _ -> {
          model.getSettingsModel().endDrag();
          dragAxis.set(Optional.empty());
        });
    view.addEventFilter(KeyEvent.KEY_PRESSED, this::handleKey);
    card =
        new Card(
                "Threshold",
                "Every kernel’s responses ST to the selected image. Those above β survive, less β:"
                    + " X = max(0, ST − β). Equations 28 and 29.",
                view)
            .withSubtitle(
                model
                    .featuresProperty()
                    .map(maps -> maps.map(ThresholdTopic::formatSummary).orElse("")));
  }

  @Override
  public CardGrid.LayoutNode createLayout() {
    var kernelCards = new KernelCards(model, () -> {});
    return CardGrid.createColumn(
        1,
        CardGrid.createCell(45, card),
        CardGrid.createRow(
            55,
            CardGrid.createCell(1, kernelCards.createKernelsCard()),
            CardGrid.createCell(1, kernelCards.createFeaturesCard())));
  }

  private static String formatSummary(FeatureMaps maps) {
    return NumberFormats.formatPercent(1 - maps.zeroFraction())
        + " survive · drag the line to set β";
  }

  private double getBeta() {
    return model.getSettingsModel().get().get(TransformParameters.BETA);
  }

  private double getAxisLimit(FeatureMaps maps) {
    double maxValue = Math.max(ColorScale.signed(maps.responses(), "").high(), 1.1 * getBeta());
    return dragAxis
        .get()
        .map(ThresholdFigure.ValueAxisMapper::limit)
        .orElseGet(() -> Ticks.cover(0, maxValue, PlotAxis.Spacing.LINEAR, 10).getMax());
  }

  private Drawable createFigure(FeatureMaps maps) {
    return new ThresholdFigure(
        Histogram.of(maps.responses(), getAxisLimit(maps)),
        getBeta(),
        ThresholdFigure.Style.DRAGGABLE);
  }

  private void handleDrag(MouseEvent e) {
    dragAxis
        .get()
        .ifPresent(axis ->
            model
                .getSettingsModel()
                .drag(TransformParameters.BETA, clampBeta(axis.toValue(e.getX()))));
  }

  private void handleKey(KeyEvent key) {
    if (key.getCode() == KeyCode.LEFT || key.getCode() == KeyCode.RIGHT) {
      double step = key.getCode() == KeyCode.LEFT ? -KEY_STEP : KEY_STEP;
      model
          .featuresProperty()
          .getValue()
          .ifPresent(maps ->
              model
                  .getSettingsModel()
                  .set(TransformParameters.BETA, clampBeta(getBeta() + step * getAxisLimit(maps))));
      key.consume();
    }
  }

  private static double clampBeta(double beta) {
    return NumberFormats.round(Math.clamp(beta, 0, 1e9), 3);
  }
}
