package org.kernelscope.figure.classify;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/**
 * The accuracy, the balanced accuracy and a bar for each class, or for the least accurate classes
 * if not all fit. The target of a bar's hit region is its class index.
 */
public record ClassAccuracyFigure(ClassificationResult score, List<String> classNames)
    implements Drawable {
  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    AccuracyBars.paintHeadline(surface, area, score);
    surface.drawText(
        surface.truncateText(AccuracyBars.describeBalance(score), TextStyle.LABEL, area.width()),
        area.x(),
        area.y() + 3.2 * em,
        TextStyle.LABEL);
    List<OptionalDouble> accuracies = score.computeClassAccuracies();
    List<Integer> visibleClasses =
        IntStream.range(0, classNames.size())
            .filter(c -> accuracies.get(c).isPresent())
            .boxed()
            .toList();
    Rect listBounds = area.inset(4.3 * em, 0, 0, 0);
    int maxRowCount = (int) (listBounds.height() / (1.1 * em));
    if (visibleClasses.size() > maxRowCount) {
      int visibleCount = Math.max(0, maxRowCount - 1);
      surface.drawText(
          "the hardest %d of %d".formatted(visibleCount, visibleClasses.size()),
          listBounds.centerX(),
          listBounds.bottom() - 0.5 * em,
          TextStyle.LABEL.withCenterAlignment());
      visibleClasses =
          visibleClasses.stream()
              .sorted(Comparator.comparingDouble(c -> accuracies.get(c).orElseThrow()))
              .limit(visibleCount)
              .toList();
      listBounds = listBounds.inset(0, 0, 1.1 * em, 0);
    }
    List<String> labels = ClassLabels.abbreviate(surface, classNames, 0.4 * listBounds.width());
    double nameWidth =
        ClassLabels.measureMaxWidth(surface, visibleClasses.stream().map(labels::get).toList());
    double rowHeight = Math.min(3 * em, listBounds.height() / Math.max(1, visibleClasses.size()));
    for (int i = 0; i < visibleClasses.size(); i++) {
      String name = classNames.get(visibleClasses.get(i));
      double accuracy = accuracies.get(visibleClasses.get(i)).orElseThrow();
      var row =
          new Rect(listBounds.x(), listBounds.y() + i * rowHeight, listBounds.width(), rowHeight);
      surface.drawText(labels.get(visibleClasses.get(i)), row.x(), row.centerY(), TextStyle.LABEL);
      surface.drawText(
          AccuracyBars.formatPercent(accuracy),
          row.right(),
          row.centerY(),
          TextStyle.BODY.withRightAlignment());
      Rect track = row.inset(0, 3.2 * em, 0, nameWidth + 0.6 * em);
      AccuracyBars.paintBar(
          surface, track.withCenteredSize(track.width(), 0.6 * em), accuracy, ThemedColor.ACCENT);
      surface.addHitRegion(
          new HitRegion(
              row,
              visibleClasses.get(i),
              name + ": " + AccuracyBars.formatPercent(accuracy) + " % correct"));
    }
  }
}
