package org.kernelscope.figure.inspection;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.inspection.InspectedLayer;
import org.kernelscope.experiment.inspection.ResponseSurvey;
import org.kernelscope.experiment.inspection.ResponseSurvey.Patch;
import org.kernelscope.experiment.teaching.PixelPosition;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.inspection.HeatMapFigure.Axis;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.teaching.PixelGridMapper;
import org.kernelscope.figure.teaching.ThresholdFigure;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;

/** Figures of a layer's responses to the data. */
public final class ResponseFigures {
  /** The number of strongest patches that are shown for a kernel. */
  public static final int PATCH_COUNT = 12;

  private ResponseFigures() {}

  /** Shows the strongest patches. The target of each hit region is the index of its image. */
  public static Drawable createPatchesFigure(ResponseSurvey survey, int kernel) {
    List<Patch> patches = survey.findStrongestPatches(kernel, PATCH_COUNT);
    ImageStack pixels = survey.cropPatches(patches);
    ImageStack.Range range = pixels.computeRange();
    TrainingData training = survey.getSample().training();
    return new CaptionedFigure(
        "The highest responses in " + survey.getSample().describe(),
        new ImageGridFigure(
            pixels,
            new ColorScale(ColorMap.GREY, range.min(), range.max(), "value"),
            patches.stream()
                .map(patch ->
                    new ImageGridFigure.Label(
                        NumberFormats.formatRounded(patch.response(), 3),
                        patch.image(),
                        training.dataset().getImageName(patch.image())
                            + describeClass(training, patch.image())
                            + ". "
                            + describePatch(patch, pixels.isOneDimensional())))
                .toList()));
  }

  /** Shows the image of {@code patch}, with the patch outlined. */
  public static Drawable createLocationFigure(TrainingData training, Patch patch) {
    ImageStack image = training.getAllImages().select(patch.image());
    String name =
        (image.isOneDimensional() ? "signal " : "image ")
            + NumberFormats.formatInteger(patch.image() + 1L);
    return new CaptionedFigure(
        describePatch(patch, image.isOneDimensional()),
        new PanelsFigure(
            List.of(
                new PanelsFigure.Panel(
                    name + describeClass(training, patch.image()),
                    new ImageFigure(image, 0, ColorScale.gray(image)),
                    (surface, box) ->
                        PixelGridMapper.of(image, box)
                            .paintOutline(
                                surface, getCenter(patch.region()), patch.region().extent())))));
  }

  public static Drawable createHistogramFigure(ResponseSurvey survey, int kernel) {
    InspectedLayer layer = survey.getLayer();
    return new CaptionedFigure(
        "Sampled from " + survey.getSample().describe(),
        new ThresholdFigure(
            survey.computeHistogram(kernel),
            layer.toConvolution().beta(),
            layer.isTwoSided()
                ? ThresholdFigure.Style.TWO_SIDED
                : ThresholdFigure.Style.ONE_SIDED));
  }

  /**
   * Shows each kernel's mean feature in each class, relative to its mean over all images. Each
   * column is a hit region whose target is its kernel.
   */
  public static Drawable createActivationFigure(ResponseSurvey survey, List<String> classNames) {
    int kernelCount = survey.getKernelCount();
    List<Integer> classes = List.copyOf(survey.computeClassActivations(0).keySet());
    float[] percentages = new float[classes.size() * kernelCount];
    List<String> descriptions = new ArrayList<>();
    for (int kernel = 0; kernel < kernelCount; kernel++) {
      Map<Integer, Double> activations = survey.computeClassActivations(kernel);
      double mean = survey.computeMeanActivation(kernel);
      for (int row = 0; mean > 0 && row < classes.size(); row++) {
        percentages[row * kernelCount + kernel] =
            (float) (100 * (activations.getOrDefault(classes.get(row), 0.0) / mean - 1));
      }
      int strongest =
          Collections.max(activations.entrySet(), Map.Entry.comparingByValue()).getKey();
      descriptions.add(
          "Kernel "
              + (kernel + 1)
              + (mean > 0
                  ? " is most active in " + classNames.get(strongest)
                  : " is never active"));
    }
    ImageStack values = ImageStack.wrap(new Size2D(classes.size(), kernelCount), 1, percentages);
    return new CaptionedFigure(
        "Mean feature in " + survey.getSample().describe(),
        new HeatMapFigure(
            values,
            ColorScale.signed(values, "% above its mean"),
            Axis.numbered("kernel", kernelCount),
            Axis.of("class", classes.size(), row -> classNames.get(classes.get(row))),
            false,
            (surface, grid) -> {
              double width = grid.width() / kernelCount;
              for (int kernel = 0; kernel < kernelCount; kernel++) {
                var column = new Rect(grid.x() + kernel * width, grid.y(), width, grid.height());
                surface.addHitRegion(
                    new HitRegion(column, new KernelIndex(kernel), descriptions.get(kernel)));
              }
            }));
  }

  private static String describeClass(TrainingData training, int image) {
    return training
        .dataset()
        .labels()
        .map(labels -> " · class " + labels.getClassName(image))
        .orElse("");
  }

  private static String describePatch(Patch patch, boolean isSignal) {
    PixelPosition center = getCenter(patch.region());
    return "Response %s at %s"
        .formatted(
            NumberFormats.formatRounded(patch.response(), 3),
            isSignal
                ? "sample " + NumberFormats.formatInteger(center.column() + 1L)
                : "row %d, column %d".formatted(center.row() + 1, center.column() + 1));
  }

  private static PixelPosition getCenter(Region region) {
    return new PixelPosition(
        region.top() + region.extent().height() / 2, region.left() + region.extent().width() / 2);
  }
}
