package org.kernelscope.api.figures;

import java.util.List;
import java.util.Set;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.inspection.ClassEvidence;
import org.kernelscope.experiment.inspection.ImportanceReport;
import org.kernelscope.experiment.inspection.InspectedLayer;
import org.kernelscope.experiment.inspection.KernelInspection;
import org.kernelscope.experiment.inspection.Reconstruction;
import org.kernelscope.experiment.inspection.ResponseSurvey;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.inspection.ImageExplanationFigures;
import org.kernelscope.figure.inspection.ImportanceFigure;
import org.kernelscope.figure.inspection.KernelShapeFigures;
import org.kernelscope.figure.inspection.ResponseFigures;
import org.kernelscope.figure.inspection.SimilarityFigures;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.stack.KernelId;
import org.kernelscope.transform.stack.KernelMask;

/**
 * Draws the figures of the kernel inspector, for the window and for files.
 *
 * @param inspection the stack and its data
 * @param mask the kernels that are disabled
 * @param options the layer, kernel, image and order, as {@link FigureSpec#OPTIONS}
 * @param context the threads and the cancellation token
 */
public record InspectorFigureFactory(
    KernelInspection inspection, KernelMask mask, Settings options, ExecutionContext context) {
  /** The kinds that need the kernels alone. */
  static final Set<FigureKind> KINDS_WITHOUT_DATA =
      Set.of(FigureKind.TAPS, FigureKind.SPECTRUM, FigureKind.NEAREST, FigureKind.SIMILARITY);

  /**
   * Computes one figure.
   *
   * @param kind one of the inspector's kinds, or {@link FigureKind#EVIDENCE}
   * @return the figure
   * @throws InvalidInputException if the layer, kernel, image, data or labels do not exist
   */
  public Figure create(FigureKind kind) {
    int layer = options.get(FigureSpec.LAYER);
    int index = options.get(FigureSpec.KERNEL) - 1;
    var kernel = new KernelId(layer, index);
    ImageStack taps = inspection.getTaps(kernel);
    int spacing = InspectedLayer.getTapSpacing(layer);
    return switch (kind) {
      case STRONGEST -> ResponseFigures.createPatchesFigure(getSurvey(), index);
      case LOCATION ->
          ResponseFigures.createLocationFigure(
              inspection.getTrainingData(), inspection.locateKernel(kernel, getImage(), context));
      case TAPS -> KernelShapeFigures.createTapsFigure(taps, spacing);
      case SPECTRUM -> KernelShapeFigures.createSpectrumFigure(taps, spacing);
      case HISTOGRAM -> ResponseFigures.createHistogramFigure(getSurvey(), index);
      case NEAREST ->
          SimilarityFigures.createNearestFigure(
              inspection.getBank(layer).toStack(), inspection.getSimilarity(layer, context), index);
      case SIMILARITY ->
          SimilarityFigures.createMatrixFigure(inspection.getSimilarity(layer, context));
      case ACTIVATION -> {
        List<String> classNames = inspection.getClassNames();
        yield ResponseFigures.createActivationFigure(getSurvey(), classNames);
      }
      case IMPORTANCE ->
          ImportanceFigure.of(
              ImportanceReport.measureLayer(
                  inspection.getAblation(), kernel, mask, context, _ -> {}),
              index,
              options.get(FigureSpec.SORTED));
      case INVERSION ->
          ImageExplanationFigures.createReconstructionFigure(
              Reconstruction.of(
                  inspection.getLayer(layer, context),
                  inspection.getTrainingData().getAllImages().select(getImage()),
                  context));
      case EVIDENCE -> {
        int image = getImage();
        ClassEvidence evidence = inspection.createExplainer(mask, context).explain(image, context);
        yield ImageExplanationFigures.createEvidenceFigure(
            evidence, inspection.getTrainingData().dataset(), image);
      }
      default -> throw new IllegalArgumentException(kind + " is not a figure of the inspector");
    };
  }

  private ResponseSurvey getSurvey() {
    return inspection.getSurvey(options.get(FigureSpec.LAYER), context);
  }

  private int getImage() {
    return FigureSpec.getImageIndex(options, inspection.getTrainingData().dataset().count());
  }
}
