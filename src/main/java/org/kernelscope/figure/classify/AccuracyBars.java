package org.kernelscope.figure.classify;

import java.util.Locale;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/** Drawing routines shared by the accuracy figures. */
final class AccuracyBars {
  /** The height of the headline, in ems. */
  static final double HEADLINE_HEIGHT = 2.9;

  private AccuracyBars() {}

  static String formatPercent(double percent) {
    return String.format(Locale.ROOT, "%.1f", percent);
  }

  /**
   * Paints the accuracy in large type with its standard error, and returns the x at which the text
   * ends.
   */
  static double paintHeadline(DrawingSurface surface, Rect area, ClassificationResult score) {
    double em = surface.getEm();
    TextStyle large = TextStyle.BODY.withSize(2.1).withBold();
    String accuracy = formatPercent(score.accuracy()) + " %";
    String error = "± " + formatPercent(score.standardError()) + " SE";
    double errorX = area.x() + surface.measureText(accuracy, large) + 0.6 * em;
    surface.drawText(accuracy, area.x(), area.y() + 1.2 * em, large);
    surface.drawText(error, errorX, area.y() + 1.55 * em, TextStyle.LABEL);
    return errorX + surface.measureText(error, TextStyle.LABEL);
  }

  /** Returns the balanced accuracy, with the majority rate if the classes are of unequal size. */
  static String describeBalance(ClassificationResult score) {
    return "balanced "
        + formatPercent(score.balancedAccuracy())
        + (score.hasUnequalClasses() ? " · majority " + formatPercent(score.majorityRate()) : " %");
  }

  /** Paints a track from 0 to 100 %, filled up to {@code percent}. */
  static void paintBar(DrawingSurface surface, Rect track, double percent, ThemedColor color) {
    Rect box = surface.snap(track);
    surface.fill(box, ThemedColor.FAINT);
    surface.fill(
        new Rect(box.x(), box.y(), surface.snap(box.width() * percent / 100), box.height()), color);
  }
}
