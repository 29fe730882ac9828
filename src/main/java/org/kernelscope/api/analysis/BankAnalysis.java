package org.kernelscope.api.analysis;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.kernelscope.api.DataSource;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.inspection.ImageSample;
import org.kernelscope.experiment.inspection.ImportanceReport;
import org.kernelscope.experiment.inspection.InspectedLayer;
import org.kernelscope.experiment.inspection.KernelAblation;
import org.kernelscope.experiment.inspection.KernelInspection;
import org.kernelscope.experiment.inspection.KernelSimilarity;
import org.kernelscope.experiment.inspection.Reconstruction;
import org.kernelscope.experiment.inspection.ResponseSurvey;
import org.kernelscope.experiment.inspection.SpectralPeak;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TrainingDataCache;
import org.kernelscope.figure.inspection.ResponseFigures;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.stack.KernelId;
import org.kernelscope.transform.stack.KernelMask;

/**
 * Measures one layer of a stack, as the kernel inspector does. It reads no test image.
 *
 * @param inspection the stack and its training data
 * @param layer the layer's number, from 1
 * @param context the threads and the cancellation token
 */
public record BankAnalysis(KernelInspection inspection, int layer, ExecutionContext context) {
  /** The PSNR is the median over at most this many training images. */
  public static final int PSNR_IMAGE_COUNT = 9;

  /**
   * Prepares an analysis. The layers' scaling is fitted to the training set of {@code data}.
   *
   * @param kernels the kernels of every layer
   * @param settings the settings of the layers, the read-out and the classifier
   * @param data the data, or empty to measure the kernels alone
   * @param layer the layer's number, from 1
   * @param context the threads and the cancellation token
   * @param onNote receives each assumption
   * @return the analysis
   * @throws InvalidInputException if the split is invalid or the data is constant
   */
  public static BankAnalysis of(
      InitialKernels kernels,
      Settings settings,
      Optional<DataSource> data,
      int layer,
      ExecutionContext context,
      Consumer<String> onNote) {
    Optional<TrainingData> training =
        data.map(source ->
            new TrainingDataCache()
                .get(
                    source.dataset(), source.options(), context.workers(), context.cancellation()));
    Optional<Double> scale = training.map(images -> images.preparedImages().scale());
    scale.flatMap(kernels::describeScaling).ifPresent(onNote);
    return new BankAnalysis(
        new KernelInspection(
            scale.map(kernels::adaptTo).orElse(kernels.listBanks()), settings, training),
        layer,
        context);
  }

  /**
   * Returns the shape of the layer's bank.
   *
   * @return the count, size and channels
   * @throws InvalidInputException if the stack has no such layer
   */
  public BankShape getShape() {
    return inspection.getBank(layer).shape();
  }

  /** {@return the similarity of every pair of kernels} */
  public KernelSimilarity getSimilarity() {
    return inspection.getSimilarity(layer, context);
  }

  /**
   * Surveys the responses to every training image.
   *
   * @return the survey
   * @throws InvalidInputException if there is no data, or its channels differ from the kernels'
   */
  public ResponseSurvey surveyResponses() {
    return ResponseSurvey.of(
        inspection.getLayer(layer, context),
        ImageSample.ofAll(inspection.getTrainingData()),
        context);
  }

  /**
   * Reconstructs evenly spaced training images from their thresholded features.
   *
   * @return the median PSNR in dB
   * @throws InvalidInputException if there is no data
   */
  public double measurePsnr() {
    ImageStack images = inspection.getTrainingData().preparedImages().images();
    InspectedLayer inspected = inspection.getLayer(layer, context);
    double[] values = new double[Math.min(PSNR_IMAGE_COUNT, images.count())];
    context.forEach(
        values.length,
        i ->
            values[i] =
                Reconstruction.of(
                        inspected,
                        images.select(i * (images.count() / values.length)),
                        ExecutionContext.SEQUENTIAL)
                    .computePsnr());
    Arrays.sort(values);
    return values[values.length / 2];
  }

  /**
   * Validates the stack without each kernel of the layer.
   *
   * @param keptCount if present, the layer is also pruned to this many of its best kernels
   * @param progress receives the progress
   * @return the changes, the ranking, and the mask and scores of the pruned stack
   * @throws InvalidInputException if the data cannot be validated, or {@code keptCount} is too high
   */
  public ImportanceReport measureImportance(
      Optional<Integer> keptCount, ProgressListener progress) {
    int kernelCount = getShape().count();
    if (keptCount.orElse(1) > kernelCount) {
      throw new InvalidInputException(
          "Cannot keep %d kernels: the bank has %d."
              .formatted(keptCount.orElseThrow(), kernelCount));
    }
    KernelAblation ablation = inspection.getAblation();
    var first = new KernelId(layer, 0);
    ImportanceReport report =
        ImportanceReport.measureLayer(
            ablation,
            first,
            KernelMask.NONE,
            context,
            partial ->
                progress.report(
                    "Validating without each kernel",
                    (double) partial.countMeasured() / kernelCount));
    KernelMask mask =
        KernelAblation.keepFirst(KernelMask.NONE, report.ranking(), keptCount.orElse(kernelCount));
    return ImportanceReport.measureLayer(
        ablation, first, mask, context, _ -> progress.report("Nested validation", -1));
  }

  /**
   * Collects the measurements by kernel.
   *
   * @param survey from {@link #surveyResponses}, if there is data
   * @param importance from {@link #measureImportance}, if there are labels
   * @return a report for each kernel, in the order of the bank
   */
  public List<KernelReport> listKernels(
      Optional<ResponseSurvey> survey, Optional<ImportanceReport> importance) {
    return IntStream.range(0, getShape().count())
        .mapToObj(index -> {
          SpectralPeak peak = SpectralPeak.of(inspection.getTaps(new KernelId(layer, index)));
          Map<String, Double> classActivations = new LinkedHashMap<>();
          survey.ifPresent(responses ->
              responses
                  .computeClassActivations(index)
                  .forEach((label, mean) ->
                      classActivations.put(inspection.getClassNames().get(label), mean)));
          return new KernelReport(
              index,
              getSimilarity().findNearest(index),
              peak.frequency() / InspectedLayer.getTapSpacing(layer),
              peak.findOrientation().stream().boxed().findFirst(),
              survey.map(responses -> responses.computeMeanActivation(index)),
              classActivations,
              survey
                  .map(responses ->
                      responses.findStrongestPatches(index, ResponseFigures.PATCH_COUNT))
                  .orElse(List.of()),
              importance.flatMap(report -> report.changes().get(index)));
        })
        .toList();
  }
}
