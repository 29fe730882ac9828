package org.kernelscope.ui.export;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.transform.Transform;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.export.RasterWriter;
import org.kernelscope.ui.canvas.DrawableView;

/** An image of the window, scaled by an integer {@code factor}. */
public record Screenshot(BufferedImage image, int factor) {
  private static final int SCREEN_DPI = 96;

  /** Repaints figures at the scaled size, because an enlarged canvas would blur. */
  public static Screenshot of(Scene scene, int factor) {
    Parent root = scene.getRoot();
    List<DrawableView> views =
        root.lookupAll(".picture").stream()
            .filter(DrawableView.class::isInstance)
            .map(DrawableView.class::cast)
            .toList();
    var parameters = new SnapshotParameters();
    parameters.setTransform(Transform.scale(factor, factor));
    parameters.setViewport(
        new Rectangle2D(
            0, 0, factor * Math.floor(scene.getWidth()), factor * Math.floor(scene.getHeight())));
    views.forEach(view -> view.setRenderScale(factor));
    try {
      return new Screenshot(
          FxImageConverter.toBufferedImage(root.snapshot(parameters, null)), factor);
    } finally {
      views.forEach(view -> view.setRenderScale(1));
    }
  }

  public void save(Path file, FigureMetadata metadata) {
    AtomicFileWriter.write(
        file,
        out ->
            RasterWriter.writePng(image, SCREEN_DPI * factor, metadata.withSoftwareVersion(), out));
  }
}
