package org.kernelscope.core;

/** A height and a width, in pixels or taps. A one-dimensional signal has height 1. */
public record Size2D(int height, int width) {
  public static Size2D square(int sideLength) {
    return new Size2D(sideLength, sideLength);
  }

  public long area() {
    return (long) height * width;
  }

  public boolean fitsIn(Size2D other) {
    return height <= other.height && width <= other.width;
  }

  @Override
  public String toString() {
    return height + " × " + width;
  }
}
