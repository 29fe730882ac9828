package org.kernelscope.figure.paint;

import java.util.List;

/** A colour as 0xRRGGBB, for the light and the dark theme. */
public record ThemedColor(int light, int dark) {
  public static final ThemedColor BACKGROUND = new ThemedColor(0xffffff, 0x0d1117);
  public static final ThemedColor TEXT = new ThemedColor(0x24292f, 0xc9d1d9);
  public static final ThemedColor MUTED = new ThemedColor(0x636c76, 0x8b949e);
  public static final ThemedColor FRAME = new ThemedColor(0xd0d7de, 0x30363d);
  public static final ThemedColor FAINT = new ThemedColor(0xeef1f4, 0x1c2128);
  public static final ThemedColor ACCENT = new ThemedColor(0x0969da, 0x58a6ff);
  public static final ThemedColor CONTROL = new ThemedColor(0x8c959f, 0x6e7681);

  // Each belongs to one term of the objective: its part of the formula, its slider and its curve.
  public static final ThemedColor DIVERSITY = new ThemedColor(0x8250df, 0xbc8cff);
  public static final ThemedColor WEIGHT_DECAY = new ThemedColor(0x1a7f37, 0x3fb950);
  public static final ThemedColor SPARSITY = new ThemedColor(0xbc4c00, 0xf0883e);
  public static final ThemedColor LOCALITY = new ThemedColor(0x087a83, 0x39c5cf);
  public static final ThemedColor OVERLAP = new ThemedColor(0xbf3989, 0xf778ba);

  /** After Okabe and Ito's palette, whose hues stay distinct for colour-blind readers. */
  private static final List<ThemedColor> SERIES =
      List.of(
          ACCENT,
          new ThemedColor(0xd98e00, 0xf0b429),
          TEXT,
          new ThemedColor(0xc2629a, 0xe9a0c9),
          new ThemedColor(0x009e73, 0x2fc49b),
          new ThemedColor(0x56b4e9, 0xa5dcfa),
          CONTROL,
          new ThemedColor(0xa63d00, 0xff8552));

  /** Returns a colour that is the same in both themes. */
  public static ThemedColor of(int rgb) {
    return new ThemedColor(rgb & 0xffffff, rgb & 0xffffff);
  }

  /** Returns black or white, whichever is legible on {@code rgb}. */
  public static ThemedColor chooseContrasting(int rgb) {
    double lightness = 0.3 * (rgb >> 16 & 0xff) + 0.59 * (rgb >> 8 & 0xff) + 0.11 * (rgb & 0xff);
    return of(lightness > 140 ? TEXT.light : BACKGROUND.light);
  }

  /** For curves that are not terms of the objective. */
  public static ThemedColor forSeries(int index) {
    return SERIES.get(index % SERIES.size());
  }

  public int resolve(boolean darkTheme) {
    return darkTheme ? dark : light;
  }
}
