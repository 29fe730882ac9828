package org.kernelscope.figure.kernels;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.inspection.LayerMaps;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.KernelSpectra;
import org.kernelscope.figure.BarChartFigure;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.SignalAxis;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.TransformSnapshot;

/** Figures with one tile or bar per kernel of a bank. */
public final class KernelBankFigures {
  private KernelBankFigures() {}

  public static ImageGridFigure createTapsFigure(TransformSnapshot snapshot) {
    ImageStack kernels = snapshot.bank().toStack();
    return new ImageGridFigure(kernels, ColorScale.signed(kernels, "tap"), createLabels(snapshot));
  }

  public static ImageGridFigure createSpectraFigure(TransformSnapshot snapshot) {
    ImageStack spectra = KernelSpectra.of(snapshot.bank().toStack());
    var scale = new ColorScale(ColorMap.VIRIDIS, 0, spectra.computeRange().max(), "gain");
    return new ImageGridFigure(spectra, scale, createLabels(snapshot))
        .withSignalAxis(SignalAxis.FREQUENCY);
  }

  public static ImageGridFigure createFeaturesFigure(FeatureMaps featureMaps) {
    return createGridWithInput(
        featureMaps,
        featureMaps.features(),
        ColorScale.magnitude(featureMaps.features(), "feature"));
  }

  /** Shows what the read-out of {@code scoring} gives the classifier. */
  public static ImageGridFigure createScoredFigure(FeatureMaps featureMaps, Settings scoring) {
    ImageStack input = featureMaps.input();
    ImageStack maps = LayerMaps.computeScoredMaps(featureMaps, scoring);
    List<ImageGridFigure.Label> labels = createLabels(featureMaps.snapshot());
    if (maps.count() > labels.size()) {
      int kernelCount = labels.size();
      labels =
          IntStream.range(0, maps.count())
              .mapToObj(map ->
                  new ImageGridFigure.Label(
                      (map % kernelCount + 1) + (map < kernelCount ? "+" : "−"),
                      new KernelIndex(map % kernelCount),
                      "Kernel "
                          + (map % kernelCount + 1)
                          + (map < kernelCount ? ", positive" : ", negative")
                          + " responses"))
              .toList();
    }
    return new ImageGridFigure(
        maps,
        ColorScale.magnitude(maps, "scored feature"),
        labels,
        Optional.of(new ImageFigure(input, 0, ColorScale.gray(input))));
  }

  public static ImageGridFigure createResponsesFigure(FeatureMaps featureMaps) {
    return createGridWithInput(
        featureMaps,
        featureMaps.responses(),
        ColorScale.signed(featureMaps.responses(), "response"));
  }

  /** Charts each kernel's fraction of non-zero features, and the bank's singular values. */
  public static Drawable createDiagnosticsFigure(TransformSnapshot snapshot) {
    List<BarChartFigure.Bar> activityBars =
        IntStream.range(0, snapshot.activities().size())
            .mapToObj(k ->
                new BarChartFigure.Bar(
                    100 * snapshot.activities().get(k).activity(),
                    new KernelIndex(k),
                    describeKernel(snapshot, k)))
            .toList();
    double[] values = snapshot.bank().singularValues();
    List<BarChartFigure.Bar> singularValueBars =
        IntStream.range(0, values.length)
            .mapToObj(i ->
                new BarChartFigure.Bar(
                    values[i],
                    i,
                    "σ" + (i + 1) + " = " + NumberFormats.formatRounded(values[i], 3)))
            .toList();
    var first =
        new BarChartFigure("Non-zero features, %", "kernel", ThemedColor.ACCENT, activityBars);
    var second =
        new BarChartFigure("Singular values of T", "rank", ThemedColor.CONTROL, singularValueBars);
    return (surface, area) -> {
      boolean wide = area.width() > 1.4 * area.height();
      double half =
          ((wide ? area.width() : area.height()) + surface.getEm() * (wide ? 2 : 0.6)) / 2;
      Rect firstArea = wide ? area.inset(0, half, 0, 0) : area.inset(0, 0, half, 0);
      first.paint(surface, firstArea);
      second.paint(surface, wide ? area.inset(0, 0, 0, half) : area.inset(half, 0, 0, 0));
    };
  }

  private static ImageGridFigure createGridWithInput(
      FeatureMaps featureMaps, ImageStack maps, ColorScale scale) {
    var input = new ImageFigure(featureMaps.input(), 0, ColorScale.gray(featureMaps.input()));
    return new ImageGridFigure(
        maps, scale, createLabels(featureMaps.snapshot()), Optional.of(input));
  }

  private static List<ImageGridFigure.Label> createLabels(TransformSnapshot snapshot) {
    return IntStream.range(0, snapshot.bank().shape().count())
        .mapToObj(k ->
            new ImageGridFigure.Label(
                snapshot.isUnused(k) ? "unused" : Integer.toString(k + 1),
                new KernelIndex(k),
                describeKernel(snapshot, k)))
        .toList();
  }

  private static String describeKernel(TransformSnapshot snapshot, int kernel) {
    String name = "Kernel " + (kernel + 1);
    if (snapshot.activities().isEmpty()) {
      return name;
    }
    return snapshot.isUnused(kernel)
        ? name + " is unused"
        : name
            + ": "
            + NumberFormats.formatPercent(snapshot.activities().get(kernel).activity())
            + " of its features are not zero";
  }
}
