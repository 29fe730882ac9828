package org.kernelscope.figure.inspection;

import java.util.List;
import java.util.Locale;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.Labels;
import org.kernelscope.experiment.inspection.ClassEvidence;
import org.kernelscope.experiment.inspection.Reconstruction;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.inspection.PanelsFigure.Panel;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.numeric.ImageStack;

/** Figures of what a stack keeps of one image, and of why it classifies it as it does. */
public final class ImageExplanationFigures {
  private ImageExplanationFigures() {}

  public static Drawable createReconstructionFigure(Reconstruction result) {
    ImageStack error = result.computeError();
    ColorScale scale = ColorScale.gray(result.input());
    String psnr =
        Double.isFinite(result.computePsnr())
            ? String.format(Locale.ROOT, "%.1f", result.computePsnr())
            : "∞";
    return new CaptionedFigure(
        "PSNR %s dB at β = %s, from the mean and the %s of responses that pass the threshold"
            .formatted(
                psnr,
                NumberFormats.formatRounded(result.beta(), 3),
                NumberFormats.formatPercent(result.activeFraction())),
        new PanelsFigure(
            List.of(
                new Panel(
                    (result.isCropped() ? "middle of the " : "")
                        + (result.layer() == 1 ? "input" : "input of layer " + result.layer()),
                    result.input(),
                    scale),
                new Panel("reconstruction", result.estimate(), scale),
                new Panel("error", error, ColorScale.signed(error, "error")))));
  }

  /** Shows the evidence for the image at {@code index} of a labelled dataset. */
  public static Drawable createEvidenceFigure(ClassEvidence evidence, Dataset dataset, int index) {
    Labels labels = dataset.labels().orElseThrow();
    // From the rounded values, so that the printed equation holds.
    double total =
        (Math.round(1000 * evidence.score()) - Math.round(1000 * evidence.baseline())) / 1000.0;
    return new CaptionedFigure(
        String.format(
                Locale.ROOT,
                "Score %.3f = baseline %.3f %s map %.3f",
                evidence.score(),
                evidence.baseline(),
                total < 0 ? "−" : "+",
                Math.abs(total))
            .replace('-', '−'),
        new PanelsFigure(
            List.of(
                new Panel(
                    "true: " + labels.getClassName(index),
                    new ImageFigure(evidence.image(), 0, ColorScale.gray(evidence.image())),
                    Drawable.BLANK),
                new Panel(
                    "predicted: " + labels.classes().get(evidence.predicted()),
                    evidence.map(),
                    ColorScale.signed(evidence.map(), "evidence")))));
  }
}
