package org.kernelscope.ui.canvas;

import java.util.HexFormat;
import org.kernelscope.figure.paint.ThemedColor;

/** Converts {@link ThemedColor}s to CSS, so that controls and figures share colours. */
public final class CssColors {
  private CssColors() {}

  /** Returns a CSS expression that resolves to {@code color} in the current theme. */
  public static String toCss(ThemedColor color) {
    return "ladder(-color-bg-default, #%s 49%%, #%s 50%%)"
        .formatted(toHex(color.dark()), toHex(color.light()));
  }

  private static String toHex(int rgb) {
    return HexFormat.of().toHexDigits(rgb, 6);
  }
}
