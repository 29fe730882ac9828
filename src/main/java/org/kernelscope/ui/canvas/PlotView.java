package org.kernelscope.ui.canvas;

import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.shape.Line;
import org.kernelscope.figure.Plot;

/** Shows a {@link Plot} in an OpenJFX chart, under its legend. */
public final class PlotView extends BorderPane {
  private static final double MAX_LEGEND_FRACTION = 0.4;

  private final PlotChart chart = new PlotChart(new TickAxis(), new TickAxis());
  private final FlowPane legend = new FlowPane();
  private List<LegendItem> legendItems = List.of();

  private record LegendItem(String name, String style) {
    Label createLabel() {
      var sample = new Line(0, 0, 22, 0);
      sample.setStyle(style);
      return new Label(name, sample);
    }
  }

  public PlotView() {
    getStyleClass().add("plot");
    legend.getStyleClass().add("legend");
    setMinSize(0, 0);
    setCenter(chart);
  }

  /** Hides a legend that would leave the chart too little height. The tooltip names the curves. */
  @Override
  protected void layoutChildren() {
    boolean fits = legend.prefHeight(getWidth()) < MAX_LEGEND_FRACTION * getHeight();
    legend.setVisible(fits);
    legend.setManaged(fits);
    super.layoutChildren();
  }

  public void setPlot(Plot plot) {
    chart.setPlot(plot);
    List<LegendItem> newItems =
        IntStream.range(0, plot.series().size())
            .mapToObj(
                i -> new LegendItem(plot.series().get(i).name(), PlotChart.formatStyle(plot, i)))
            .toList();
    if (!newItems.equals(legendItems)) {
      legendItems = newItems;
      legend.getChildren().setAll(legendItems.stream().map(LegendItem::createLabel).toList());
      setTop(legendItems.size() > 1 ? legend : null);
    }
  }
}
