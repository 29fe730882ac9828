package org.kernelscope.ui.export;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/** Converts opaque images between Java 2D and JavaFX, without the Swing module. */
final class FxImageConverter {
  private FxImageConverter() {}

  static Image toFxImage(BufferedImage source) {
    int width = source.getWidth();
    int[] colors = getPixels(source).clone();
    for (int i = 0; i < colors.length; i++) {
      colors[i] |= 0xff000000;
    }
    var image = new WritableImage(width, source.getHeight());
    image
        .getPixelWriter()
        .setPixels(
            0, 0, width, source.getHeight(), PixelFormat.getIntArgbPreInstance(), colors, 0, width);
    return image;
  }

  static BufferedImage toBufferedImage(Image fxImage) {
    int width = (int) fxImage.getWidth();
    int height = (int) fxImage.getHeight();
    var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    fxImage
        .getPixelReader()
        .getPixels(
            0, 0, width, height, PixelFormat.getIntArgbInstance(), getPixels(image), 0, width);
    return image;
  }

  private static int[] getPixels(BufferedImage image) {
    return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
  }
}
