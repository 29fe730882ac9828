package org.kernelscope.figure.paint;

/**
 * The style of a line of text. Its anchor point is vertically centred.
 *
 * @param size in ems
 * @param anchor the horizontal position of the anchor point: 0 at the start, 1 at the end
 * @param vertical whether the text reads from bottom to top
 */
public record TextStyle(
    ThemedColor color, double size, boolean bold, double anchor, boolean vertical) {
  /** How far the middle of Inter's digits lies above their baseline, in ems. */
  public static final double HALF_DIGIT_HEIGHT = 0.36;

  /** For labels, ticks and captions. */
  public static final TextStyle LABEL = new TextStyle(ThemedColor.MUTED, 1, false, 0, false);

  public static final TextStyle BODY = LABEL.withColor(ThemedColor.TEXT);

  public TextStyle withColor(ThemedColor newColor) {
    return new TextStyle(newColor, size, bold, anchor, vertical);
  }

  public TextStyle withSize(double ems) {
    return new TextStyle(color, ems, bold, anchor, vertical);
  }

  public TextStyle withBold() {
    return new TextStyle(color, size, true, anchor, vertical);
  }

  public TextStyle withCenterAlignment() {
    return new TextStyle(color, size, bold, 0.5, vertical);
  }

  public TextStyle withRightAlignment() {
    return new TextStyle(color, size, bold, 1, vertical);
  }

  public TextStyle withVerticalOrientation() {
    return new TextStyle(color, size, bold, anchor, true);
  }
}
