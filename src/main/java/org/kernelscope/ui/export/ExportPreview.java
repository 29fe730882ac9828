package org.kernelscope.ui.export;

import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.image.ImageView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.figure.page.LengthUnits;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.ui.controls.Widgets;

/** A preview of the exported file, at its physical size on this screen or enlarged. */
final class ExportPreview extends BorderPane {
  /** Used if the screen reports no plausible resolution. */
  private static final double DEFAULT_DPI = 96;

  private static final double BORDER = 48;

  private final ObjectProperty<Zoom> zoom = new SimpleObjectProperty<>(Zoom.ACTUAL_SIZE);

  enum Zoom implements HasDisplayName {
    ACTUAL_SIZE("True size", 1),
    DOUBLE("200 %", 2),
    QUADRUPLE("400 %", 4),
    FIT("Fit width", 0);

    private final String title;
    private final int factor;

    Zoom(String title, int factor) {
      this.title = title;
      this.factor = factor;
    }

    @Override
    public String getDisplayName() {
      return title;
    }
  }

  ExportPreview(ExportModel model, Screen screen) {
    var imageView = Widgets.addStyles(new ImageView(), "sheet-image");
    imageView.setId("export-preview");
    imageView.setPreserveRatio(true);
    imageView.setAccessibleText("Preview");
    var scrollPane =
        Widgets.addStyles(
            new ScrollPane(Widgets.addStyles(new StackPane(imageView), "sheet-holder")), "preview");
    scrollPane.setFitToWidth(true);
    scrollPane.setFitToHeight(true);
    scrollPane.setPannable(true);
    var text = new TextArea();
    text.setId("export-text");
    text.setEditable(false);
    model
        .previewProperty()
        .subscribe(preview -> {
          imageView.setImage(preview.image().orElse(null));
          preview
              .image()
              .ifPresent(
                  image -> imageView.setFitWidth(image.getWidth() / screen.getOutputScaleX()));
          text.setText(preview.text());
          setCenter(preview.text().isEmpty() ? scrollPane : text);
        });
    Stream.of(zoom, widthProperty(), model.getStyle().settingsProperty())
        .forEach(value ->
            value.subscribe(_ ->
                model
                    .previewDpiProperty()
                    .set(computeDpi(model, screen) * screen.getOutputScaleX())));
  }

  ObjectProperty<Zoom> zoomProperty() {
    return zoom;
  }

  private double computeDpi(ExportModel model, Screen screen) {
    if (zoom.get() == Zoom.FIT) {
      return Math.max(BORDER, getWidth() - BORDER)
          * LengthUnits.INCH
          / LengthUnits.parsePoints(model.getStyle().get().get(FigureStyleParameters.WIDTH));
    }
    return zoom.get().factor * (screen.getDpi() > DEFAULT_DPI / 2 ? screen.getDpi() : DEFAULT_DPI);
  }
}
