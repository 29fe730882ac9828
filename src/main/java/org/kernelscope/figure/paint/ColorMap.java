package org.kernelscope.figure.paint;

import java.util.Arrays;
import java.util.HexFormat;

/** Colours for the numbers from 0 to 1. All stay ordered for colour-blind readers. */
public enum ColorMap {
  /** ColorBrewer's RdBu, reversed. */
  DIVERGING("053061 2166ac 4393c3 92c5de d1e5f0 f7f7f7 fddbc7 f4a582 d6604d b2182b 67001f"),
  INFERNO("000004 160b39 420a68 6a176e 932667 bc3754 dd513a f37819 fca50a f6d746 fcffa4"),
  VIRIDIS("440154 482475 414487 355f8d 2a788e 21918c 22a884 44bf70 7ad151 bddf26 fde725"),
  /** ColorBrewer's Blues. */
  BLUES("f7fbff deebf7 c6dbef 9ecae1 6baed6 4292c6 2171b5 08519c 08306b"),
  /** From dark to light blue, for a dark background. */
  ICE("11161f 14304f 1b4c85 2a6cb8 4f93dd 8dbcf0 d3e6fb"),
  GREY("000000 ffffff"),
  /** Grey, from white to black. */
  INVERSE("ffffff 000000");

  /** Odd, so that the middle of a diverging map is a level. */
  private static final int LEVELS = 511;

  @SuppressWarnings("ImmutableEnumChecker") // Filled once, and never exposed.
  private final int[] levels = new int[LEVELS];

  ColorMap(String anchors) {
    int[] stops = Arrays.stream(anchors.split(" ")).mapToInt(HexFormat::fromHexDigits).toArray();
    for (int level = 0; level < LEVELS; level++) {
      double position = level * (stops.length - 1.0) / (LEVELS - 1);
      int lowerStop = Math.min((int) position, stops.length - 2);
      levels[level] = 0xff000000;
      for (int shift = 0; shift < 24; shift += 8) {
        int from = stops[lowerStop] >> shift & 0xff;
        int to = stops[lowerStop + 1] >> shift & 0xff;
        levels[level] |= (int) Math.round(from + (to - from) * (position - lowerStop)) << shift;
      }
    }
  }

  /** Returns an opaque 0xAARRGGBB colour. {@code fraction} is clamped to [0, 1]. */
  public int getColor(double fraction) {
    return levels[Math.clamp((int) (fraction * (LEVELS - 1) + 0.5), 0, LEVELS - 1)];
  }
}
