package org.kernelscope.figure.page;

import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.Figure;

/**
 * One panel of a page.
 *
 * @param caption follows the panel's letter, and may be empty
 * @param style the options that override the page's
 * @param viewIndex the index of the view that it belongs to; a view has a panel for each of its
 *     runs
 */
public record Subfigure(String caption, Figure figure, Settings style, int viewIndex) {
  private static final int LETTER_COUNT = 26;

  public Subfigure(String caption, Figure figure) {
    this(caption, figure, Settings.DEFAULTS, 0);
  }

  /** Returns the letter of the panel at {@code index}: a to z, then aa to zz. */
  public static String formatLetter(int index) {
    return Character.toString('a' + index % LETTER_COUNT).repeat(1 + index / LETTER_COUNT);
  }
}
