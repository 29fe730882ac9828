package org.kernelscope.data.pixels;

/** An image that is either in memory or read on demand. */
@FunctionalInterface
public interface ImageSource {
  /** Returns the image. A source that is not in memory reads it again at each call. */
  FloatImage load();
}
