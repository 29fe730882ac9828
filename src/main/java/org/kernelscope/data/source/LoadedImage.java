package org.kernelscope.data.source;

import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.ImageSource;
import org.kernelscope.numeric.ImageFingerprint;

/**
 * One image or signal, as a reader returns it.
 *
 * @param fingerprint identifies the image before resizing and tiling, or 0 if not yet computed
 */
public record LoadedImage(
    String name, ImageSource source, Annotation annotation, long fingerprint) {
  public LoadedImage(String name, ImageSource source, Annotation annotation) {
    this(name, source, annotation, 0);
  }

  public FloatImage image() {
    return source.load();
  }

  /** Computes the fingerprint from the current values, unless there is one. */
  public LoadedImage withFingerprint() {
    return fingerprint != 0
        ? this
        : new LoadedImage(name, source, annotation, ImageFingerprint.of(image().values()));
  }

  public LoadedImage withImage(FloatImage newImage) {
    return new LoadedImage(name, newImage, annotation, fingerprint);
  }

  public LoadedImage withAnnotation(Annotation newAnnotation) {
    return new LoadedImage(name, source, newAnnotation, fingerprint);
  }
}
