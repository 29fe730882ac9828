package org.kernelscope.figure.classify;

import java.util.Comparator;
import java.util.List;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.experiment.evaluation.FeatureSet;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.paint.ThemedColor;

/** Learning curves: test accuracy against the number of training images per class. */
public final class AccuracyCurves {
  /** Sizes that span more than this ratio go on a logarithmic axis. */
  private static final double LOG_AXIS_RATIO = 12;

  private AccuracyCurves() {}

  /** Returns a curve for each feature type, with the standard deviation over the repeats. */
  public static Plot of(List<MethodResult> results, ClassifierType classifier) {
    var sizes = results.stream().mapToDouble(MethodResult::perClass).summaryStatistics();
    List<FeatureSet> featureSets =
        results.stream().map(MethodResult::featureSet).distinct().toList();
    String xLabel = "training images per class";
    return new Plot(
        sizes.getMax() > LOG_AXIS_RATIO * sizes.getMin()
            ? PlotAxis.logarithmic(xLabel)
            : PlotAxis.integer(xLabel),
        PlotAxis.percent("test accuracy, % (± SD)"),
        featureSets.stream()
            .map(features ->
                createCurve(results, features, classifier, featureSets.indexOf(features)))
            .toList());
  }

  private static Plot.Series createCurve(
      List<MethodResult> results, FeatureSet features, ClassifierType classifier, int colorIndex) {
    List<Plot.DataPoint> points =
        results.stream()
            .filter(r ->
                r.featureSet().equals(features)
                    && features
                        .type()
                        .selectClassifiers(List.of(classifier))
                        .contains(r.classifier()))
            .filter(r -> !r.repeats().isEmpty())
            .sorted(Comparator.comparingDouble(MethodResult::perClass))
            .map(r -> new Plot.DataPoint(r.perClass(), r.mean(), r.standardDeviation()))
            .toList();
    return new Plot.Series(
        features.getDisplayName(),
        ThemedColor.forSeries(colorIndex),
        Plot.SeriesStyle.MARKED,
        points);
  }
}
