package org.kernelscope.figure.classify;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.experiment.evaluation.DepthScores;
import org.kernelscope.experiment.evaluation.PairedDifference;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/**
 * The learned kernels' validation accuracy, above a table of the controls. With one layer the table
 * has the paired differences, and is beside the confusion matrix. With several it has a column for
 * each depth, and is beside their plot. A control that is not yet scored shows an ellipsis.
 */
public record ValidationSummaryFigure(DepthScores scores, List<String> classNames)
    implements Drawable {
  private static final ThemedColor FALL_COLOR = new ThemedColor(0xcf222e, 0xff7b72);

  // In ems.
  private static final double NAME_WIDTH = 4.2;
  private static final double LEGEND_WIDTH = 1;
  private static final double ACCURACY_WIDTH = 3.6;
  private static final double DIFFERENCE_WIDTH = 10.2;
  private static final double COUNTS_WIDTH = 7;
  private static final double MIN_PICTURE_WIDTH = 8;
  private static final double MIN_MATRIX_SIZE = 12;
  private static final double MAX_ROW_HEIGHT = 2;

  @Override
  public void paint(DrawingSurface surface, Rect bounds) {
    double em = surface.getEm();
    Rect area = bounds.inset(0, 0, 0, surface.getHairlineWidth());
    double tableWidth = getAccuracyEnd(scores.depth());
    double spare = area.width() / em - tableWidth;
    boolean showsDifferences = spare >= DIFFERENCE_WIDTH + (isStack() ? 2 * MIN_PICTURE_WIDTH : 0);
    boolean showsCounts = spare >= DIFFERENCE_WIDTH + COUNTS_WIDTH + 3 * MIN_PICTURE_WIDTH;
    tableWidth += (showsDifferences ? DIFFERENCE_WIDTH : 0) + (showsCounts ? COUNTS_WIDTH : 0);

    double y = paintHeadline(surface, area);
    List<FeatureType> rows = DepthFigure.ROWS.subList(isStack() ? 0 : 1, DepthFigure.ROWS.size());
    double rowHeight = Math.min(MAX_ROW_HEIGHT * em, (area.bottom() - y) / (rows.size() + 1));
    var header = new Rect(area.x(), y, tableWidth * em, rowHeight);
    paintHeader(surface, header, showsDifferences, showsCounts);
    for (FeatureType features : rows) {
      y += rowHeight;
      paintRow(
          surface,
          new Rect(area.x(), y, header.width(), rowHeight),
          features,
          showsDifferences,
          showsCounts);
    }

    Rect picture = area.inset(0, 0, 0, (Math.max(tableWidth, 12.5) + 1) * em);
    if (isStack()
        ? picture.width() >= MIN_PICTURE_WIDTH * em
        : Math.min(picture.width(), picture.height()) >= MIN_MATRIX_SIZE * em) {
      Drawable figure =
          isStack()
              ? new DepthFigure(scores)
              : new ConfusionMatrixFigure(
                  scores.learned(),
                  classNames,
                  Math.min(picture.width(), picture.height()) < 28 * em);
      figure.paint(surface, picture);
    }
  }

  private boolean isStack() {
    return scores.depth() > 1;
  }

  /** The right edge of a depth's column, in ems. */
  private double getAccuracyEnd(int depth) {
    return NAME_WIDTH + (isStack() ? LEGEND_WIDTH : 0) + depth * ACCURACY_WIDTH;
  }

  /** Returns the y at which the table starts. */
  private double paintHeadline(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    ClassificationResult learned = scores.learned();
    double end = AccuracyBars.paintHeadline(surface, area, learned);
    String loss = String.format(Locale.ROOT, "validation loss %.4f", learned.loss());
    surface.addHitRegion(
        new HitRegion(
            new Rect(area.x(), area.y(), end - area.x(), 2.4 * em),
            "accuracy",
            "Cross-validated on "
                + learned.predictions().size()
                + " training images, ± one standard error"
                + (learned.hasMargins() ? "; " + loss : "")));
    List<String> lines = new ArrayList<>();
    if (learned.hasUnequalClasses()) {
      lines.add(AccuracyBars.describeBalance(learned));
    }
    // The loss gives way to the table's rows.
    double tableHeight = 1.55 * (FeatureType.BASELINES.size() + (isStack() ? 2 : 1));
    if (learned.hasMargins()
        && area.height() / em
            > AccuracyBars.HEADLINE_HEIGHT + 1.3 * (lines.size() + 1) + tableHeight) {
      lines.add(loss);
    }
    double y = area.y() + (AccuracyBars.HEADLINE_HEIGHT - 0.3) * em;
    for (String line : lines) {
      surface.drawText(line, area.x(), y + 0.6 * em, TextStyle.LABEL);
      y += 1.3 * em;
    }
    return y + 0.2 * em;
  }

  private void paintHeader(
      DrawingSurface surface, Rect row, boolean showsDifferences, boolean showsCounts) {
    surface.drawText(isStack() ? "layers" : "control", row.x(), row.centerY(), TextStyle.LABEL);
    for (int depth = 1; depth <= scores.depth(); depth++) {
      paintCell(
          surface,
          row,
          getAccuracyEnd(depth),
          isStack() ? Integer.toString(depth) : "%",
          TextStyle.LABEL);
    }
    paintComparison(
        surface,
        row,
        showsDifferences ? "learned − control" : "",
        showsCounts ? "win/tie/loss" : "");
    surface.fill(
        surface.snap(new Rect(row.x(), row.bottom(), row.width(), surface.getHairlineWidth())),
        ThemedColor.FRAME);
  }

  private void paintRow(
      DrawingSurface surface,
      Rect row,
      FeatureType features,
      boolean showsDifferences,
      boolean showsCounts) {
    double em = surface.getEm();
    boolean isLearned = features == FeatureType.LEARNED;
    TextStyle style = isLearned ? TextStyle.BODY.withBold() : TextStyle.BODY;
    if (isStack()) {
      surface.fill(
          surface.snap(new Rect(row.x(), row.centerY() - 0.28 * em, 0.56 * em, 0.56 * em)),
          DepthFigure.getColor(features));
    }
    surface.drawText(
        DepthFigure.getShortName(features),
        row.x() + (isStack() ? LEGEND_WIDTH * em : 0),
        row.centerY(),
        style);
    List<ClassificationResult> byDepth = scores.get(features);
    if (byDepth.isEmpty()) {
      paintCell(surface, row, getAccuracyEnd(1), "…", TextStyle.LABEL);
      return;
    }
    for (int depth = 1; depth <= byDepth.size(); depth++) {
      double accuracy = byDepth.get(depth - 1).accuracy();
      boolean falls = depth > 1 && accuracy < byDepth.get(depth - 2).accuracy();
      paintCell(
          surface,
          row,
          getAccuracyEnd(depth),
          (falls ? "↓" : "") + AccuracyBars.formatPercent(accuracy),
          falls ? style.withColor(FALL_COLOR) : style);
    }

    PairedDifference difference =
        PairedDifference.ofImages(
            scores.learned(), isLearned ? byDepth.get(byDepth.size() - 2) : byDepth.getLast());
    if (!isLearned) {
      paintComparison(
          surface,
          row,
          showsDifferences ? difference.formatInterval() : "",
          showsCounts ? difference.formatCounts() : "");
    }
    surface.addHitRegion(
        new HitRegion(
            row,
            features,
            "%s, with its 95 %% interval: %s points. Images won/tied/lost: %s"
                .formatted(
                    isLearned
                        ? "The gain of layer " + scores.depth()
                        : "Learned minus " + features.key(),
                    difference.formatInterval(),
                    difference.formatCounts())));
  }

  private void paintComparison(DrawingSurface surface, Rect row, String difference, String counts) {
    double end = getAccuracyEnd(scores.depth()) + DIFFERENCE_WIDTH;
    paintCell(surface, row, end, difference, TextStyle.LABEL);
    paintCell(surface, row, end + COUNTS_WIDTH, counts, TextStyle.LABEL);
  }

  /** {@code end} is the cell's right edge, in ems. */
  private static void paintCell(
      DrawingSurface surface, Rect row, double end, String text, TextStyle style) {
    if (!text.isEmpty()) {
      surface.drawText(
          text, row.x() + end * surface.getEm(), row.centerY(), style.withRightAlignment());
    }
  }
}
