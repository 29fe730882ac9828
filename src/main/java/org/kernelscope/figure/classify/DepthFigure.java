package org.kernelscope.figure.classify;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.experiment.evaluation.DepthScores;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.Ticks;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/**
 * Accuracy against the number of layers, with no legend, for a space that is too small for a plot.
 */
public record DepthFigure(DepthScores scores) implements Drawable {
  /** The learned kernels, then their controls, with the raw values last. */
  static final List<FeatureType> ROWS =
      Stream.concat(Stream.of(FeatureType.LEARNED), FeatureType.BASELINES.stream())
          .sorted(Comparator.comparing(FeatureType.RAW::equals))
          .toList();

  /** Returns the full plot. The learned kernels have error bars of one standard error. */
  public static Plot createPlot(DepthScores scores) {
    return new Plot(
        PlotAxis.integer("layers"),
        PlotAxis.percent("validation accuracy, %"),
        ROWS.stream()
            .filter(features -> !scores.get(features).isEmpty())
            .map(features -> createSeries(scores, features))
            .toList());
  }

  static ThemedColor getColor(FeatureType features) {

    return features == FeatureType.RAW
        ? ThemedColor.CONTROL
        : ThemedColor.forSeries(ROWS.indexOf(features));
  }

  static String getShortName(FeatureType features) {
    return features == FeatureType.PCA
        ? "PCA"
        : features.name().charAt(0) + features.key().substring(1);
  }

  /** Draws only the stacks, so that raw values far below them do not compress the axis. */
  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    List<FeatureType> stacks =
        ROWS.stream().filter(features -> scores.get(features).size() > 1).toList();
    var range =
        stacks.stream()
            .flatMap(features -> scores.get(features).stream())
            .mapToDouble(ClassificationResult::accuracy)
            .summaryStatistics();
    List<ClassificationResult> learned = scores.get(FeatureType.LEARNED);
    for (ClassificationResult score : learned) {
      range.accept(Math.max(0, score.accuracy() - score.standardError()));
      range.accept(Math.min(100, score.accuracy() + score.standardError()));
    }
    double high = Math.max(2, range.getMax());
    Ticks ticks =
        Ticks.cover(
            Math.min(range.getMin(), high - 2),
            high,
            PlotAxis.Spacing.PERCENT,
            Math.clamp((int) (area.height() / (3 * em)), 2, 6));
    Rect frame = area.inset(0.7 * em, 0.2 * em, 2.9 * em, 2.4 * em);
    DoubleUnaryOperator toY = percent -> frame.bottom() - ticks.normalize(percent) * frame.height();
    for (double tick : ticks.values()) {
      double y = surface.snap(toY.applyAsDouble(tick));
      surface.fill(
          new Rect(frame.x(), y, frame.width(), surface.getHairlineWidth()), ThemedColor.FAINT);
      surface.drawText(
          Ticks.formatLabel(tick), frame.x() - 0.4 * em, y, TextStyle.LABEL.withRightAlignment());
    }
    double[] x =
        IntStream.range(0, scores.depth())
            .mapToDouble(
                i -> frame.x() + 0.8 * em + i * (frame.width() - 1.6 * em) / (scores.depth() - 1))
            .toArray();
    TextStyle centered = TextStyle.LABEL.withCenterAlignment();
    for (int i = 0; i < x.length; i++) {
      surface.drawText(Integer.toString(i + 1), x[i], frame.bottom() + em, centered);
      ClassificationResult score = learned.get(i);
      surface.drawLine(
          x[i],
          toY.applyAsDouble(Math.max(0, score.accuracy() - score.standardError())),
          x[i],
          toY.applyAsDouble(Math.min(100, score.accuracy() + score.standardError())),
          getColor(FeatureType.LEARNED),
          surface.getHairlineWidth());
    }
    surface.drawText("layers", frame.centerX(), frame.bottom() + 2.2 * em, centered);
    for (FeatureType features : stacks.reversed()) {
      double[] y =
          scores.get(features).stream()
              .mapToDouble(ClassificationResult::accuracy)
              .map(toY)
              .limit(x.length)
              .toArray();
      double width = (features == FeatureType.LEARNED ? 2.4 : 1.4) * surface.getHairlineWidth();
      surface.drawLine(Arrays.copyOf(x, y.length), y, getColor(features), width);
      for (int i = 0; i < y.length; i++) {
        surface.fill(new Rect(x[i], y[i], 0, 0).inset(-1.3 * width), getColor(features));
      }
    }
  }

  /** Features that have no layers are a dashed line across all depths. */
  private static Plot.Series createSeries(DepthScores scores, FeatureType features) {
    List<ClassificationResult> byDepth = scores.get(features);
    return Plot.Series.of(
            features.getDisplayName(),
            getColor(features),
            scores.depth(),
            i -> {
              ClassificationResult score = byDepth.get(Math.min(i, byDepth.size() - 1));
              return new Plot.DataPoint(
                  i + 1,
                  score.accuracy(),
                  features == FeatureType.LEARNED ? score.standardError() : 0);
            })
        .withStyle(
            byDepth.size() < scores.depth() ? Plot.SeriesStyle.DASHED : Plot.SeriesStyle.MARKED);
  }
}
