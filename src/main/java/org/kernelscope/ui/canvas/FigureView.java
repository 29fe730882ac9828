package org.kernelscope.ui.canvas;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.Plot;

/** Displays an observable {@link Figure}. It observes the figure only while it is in a scene. */
public final class FigureView extends BorderPane {
  private final ObservableValue<? extends Figure> figure;
  private final DrawableView drawableView = new DrawableView();
  private final BooleanProperty hasContent = new SimpleBooleanProperty();
  private @Nullable PlotView plotView;

  public FigureView(ObservableValue<? extends Figure> figure) {
    this.figure = figure;
    setMinSize(0, 0);
    setPrefSize(0, 0);
    drawableView.accessibleTextProperty().bind(accessibleTextProperty());
    figure.when(sceneProperty().map(_ -> true).orElse(false)).subscribe(this::showFigure);
  }

  public Figure getFigure() {
    return figure.getValue();
  }

  /** True if the figure is not blank. */
  public ObservableValue<Boolean> hasContentProperty() {
    return hasContent;
  }

  /** Returns the view that paints {@link Drawable} figures. */
  public DrawableView getDrawableView() {
    return drawableView;
  }

  private void showFigure(Figure current) {
    hasContent.set(!Drawable.BLANK.equals(current));
    switch (current) {
      case Drawable drawable -> {
        drawableView.setDrawable(drawable);
        setCenter(drawableView);
      }
      case Plot plot -> {
        if (plotView == null) {
          plotView = new PlotView();
        }
        plotView.setPlot(plot);
        setCenter(plotView);
      }
    }
  }
}
