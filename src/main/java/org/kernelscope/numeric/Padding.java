package org.kernelscope.numeric;

/** How an image is extended beyond its border. */
public enum Padding {
  /** The image reflected, with its edge not repeated. */
  MIRROR,
  ZERO,
  PERIODIC;

  /** The source index of a zero-padded position. */
  public static final int OUTSIDE = -1;

  /**
   * Maps {@code position}, which may be out of bounds, to an index in [0, {@code length}) or {@link
   * #OUTSIDE}.
   */
  public int getSourceIndex(int position, int length) {
    if (position >= 0 && position < length) {
      return position;
    }
    return switch (this) {
      case ZERO -> OUTSIDE;
      case PERIODIC -> Math.floorMod(position, length);
      case MIRROR -> {
        int period = Math.max(1, 2 * (length - 1));
        int phase = Math.floorMod(position, period);
        yield phase < length ? phase : period - phase;
      }
    };
  }
}
