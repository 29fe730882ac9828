package org.kernelscope.ui.models;

import static org.kernelscope.core.NumberFormats.formatCount;

import java.util.ArrayList;
import java.util.List;
import org.kernelscope.api.models.PredictionReport;
import org.kernelscope.api.models.Predictor;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.preprocess.Preprocessing;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * The predictions that the window displays.
 *
 * @param rows the first images; a file export has them all
 */
public record PredictionResult(
    TrainedModel model,
    List<String> sources,
    Settings options,
    PredictionReport report,
    List<Row> rows,
    ColorScale scale) {
  private static final int MAX_ROWS = 10_000;
  private static final long MAX_DISPLAYED_VALUES = 1 << 24;

  /**
   * One image's prediction.
   *
   * @param image the image as the model saw it
   * @param label its class in the data, or empty
   * @param runnerUp the class with the second highest score, or empty if there is one class
   */
  public record Row(
      String name,
      ImageStack image,
      String label,
      String predicted,
      float score,
      String runnerUp) {}

  /** Classifies {@code sources}. It takes as long as reading them, so call it in the background. */
  static PredictionResult compute(
      Predictor predictor, List<String> sources, Settings options, ProgressListener progress) {
    TrainedModel model = predictor.model();
    Preprocessing input = model.preprocessing();
    int maxRows =
        Math.clamp(MAX_DISPLAYED_VALUES / input.size().area() / input.channels(), 1, MAX_ROWS);
    List<Row> rows = new ArrayList<>();
    List<float[]> images = new ArrayList<>();
    PredictionReport report =
        predictor.predict(
            sources,
            options,
            progress,
            batch -> {
              for (int i = 0; i < batch.items().size() && rows.size() < maxRows; i++) {
                LoadedImage item = batch.items().get(i);
                float[] scores = batch.scores().row(i).clone();
                int best = VectorOps.argmax(scores);
                float score = scores[best];
                scores[best] = Float.NEGATIVE_INFINITY;
                images.add(item.image().values());
                rows.add(
                    new Row(
                        item.name(),
                        ImageStack.wrap(input.size(), input.channels(), images.getLast()),
                        item.annotation().label(),
                        batch.predictions().get(i),
                        score,
                        scores.length > 1 ? model.classNames().get(VectorOps.argmax(scores)) : ""));
              }
            });
    return new PredictionResult(
        model,
        sources,
        options,
        report,
        List.copyOf(rows),
        ColorScale.gray(
            ImageStack.wrap(input.size(), input.channels(), images.toArray(float[][]::new))));
  }

  /** As in "300 images · 91.3 % correct". */
  String summarize() {
    return formatCount(report.imageCount(), model.preprocessing().isSignal() ? "signal" : "image")
        + report
            .accuracy()
            .map(accuracy -> " · " + NumberFormats.formatRounded(accuracy, 3) + " % correct")
            .orElse("")
        + (rows.size() < report.imageCount()
            ? " · the first " + NumberFormats.formatInteger(rows.size()) + " are listed"
            : "");
  }
}
