package org.kernelscope.figure.paint;

/** A rectangle on a surface, with y running down. */
public record Rect(double x, double y, double width, double height) {
  public Rect {
    width = Math.max(0, width);
    height = Math.max(0, height);
  }

  public double right() {
    return x + width;
  }

  public double bottom() {
    return y + height;
  }

  public double centerX() {
    return x + width / 2;
  }

  public double centerY() {
    return y + height / 2;
  }

  public boolean contains(double pointX, double pointY) {
    return pointX >= x && pointX < right() && pointY >= y && pointY < bottom();
  }

  /** With each side moved inwards, or outwards by a negative amount. */
  public Rect inset(double top, double right, double bottom, double left) {
    return new Rect(x + left, y + top, width - left - right, height - top - bottom);
  }

  public Rect inset(double margin) {
    return inset(margin, margin, margin, margin);
  }

  /** A box of this size with the same centre. */
  public Rect withCenteredSize(double newWidth, double newHeight) {
    return new Rect(centerX() - newWidth / 2, centerY() - newHeight / 2, newWidth, newHeight);
  }
}
