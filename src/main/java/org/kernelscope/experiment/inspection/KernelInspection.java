package org.kernelscope.experiment.inspection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.ShiftAugmentation;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.solve.PreparedImages;
import org.kernelscope.transform.stack.KernelId;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.LayerStack;

/**
 * The measurements of one stack, each computed on first use. It is thread-safe. A method throws an
 * {@link InvalidInputException} if it needs data or labels that are absent.
 */
public final class KernelInspection {
  private final List<KernelBank> banks;
  private final Settings settings;
  private final Optional<TrainingData> training;

  // By layer.
  private final Map<Integer, KernelSimilarity> similarities = new HashMap<>();
  private final Map<Integer, InspectedLayer> layers = new HashMap<>();
  private final Map<Integer, ResponseSurvey> surveys = new HashMap<>();

  /** By their maximum image count. */
  private final Map<Integer, KernelAblation> ablations = new ConcurrentHashMap<>();

  /**
   * Creates an inspection.
   *
   * @param banks every kernel of each layer, including any that are disabled
   * @param settings the settings of the layers, the read-out and the classifier
   */
  public KernelInspection(
      List<KernelBank> banks, Settings settings, Optional<TrainingData> training) {
    this.banks = List.copyOf(banks);
    this.settings = KernelMask.clear(settings);
    this.training = training;
  }

  /** Returns whether {@code other} has the same inputs, and so the same results. */
  public boolean hasSameInputs(KernelInspection other) {
    return banks.equals(other.banks)
        && settings.equals(other.settings)
        && training.equals(other.training);
  }

  /** Returns the number of layers. */
  public int getDepth() {
    return banks.size();
  }

  /** Returns the bank of a layer, counted from 1, or throws if the stack has no such layer. */
  public KernelBank getBank(int layer) {
    if (layer > banks.size()) {
      throw new InvalidInputException(
          "There is no layer %d: the stack has %s."
              .formatted(layer, NumberFormats.formatCount(banks.size(), "layer")));
    }
    return banks.get(layer - 1);
  }

  /** Returns the taps of a kernel as one image, or throws if the stack has no such kernel. */
  public ImageStack getTaps(KernelId kernel) {
    KernelBank bank = getBank(kernel.layer());
    if (kernel.index() >= bank.shape().count()) {
      throw new InvalidInputException(
          "There is no %s: the bank has %s."
              .formatted(
                  kernel.describe(), NumberFormats.formatCount(bank.shape().count(), "kernel")));
    }
    return bank.toStack().select(kernel.index());
  }

  public TrainingData getTrainingData() {
    return training.orElseThrow(
        () -> new InvalidInputException("The data of these kernels is not open."));
  }

  public synchronized KernelSimilarity getSimilarity(int layer, ExecutionContext context) {
    return similarities.computeIfAbsent(layer, _ -> KernelSimilarity.of(getBank(layer), context));
  }

  public synchronized InspectedLayer getLayer(int layer, ExecutionContext context) {
    getBank(layer);
    return layers.computeIfAbsent(
        layer,
        _ ->
            new InspectedLayer(
                LayerStack.fit(
                    banks.subList(0, layer),
                    getTrainingData().preparedImages(),
                    settings,
                    context)));
  }

  /** Surveys a layer on the sample that {@link ImageSample#draw} draws. */
  public synchronized ResponseSurvey getSurvey(int layer, ExecutionContext context) {
    return surveys.computeIfAbsent(
        layer, _ -> ResponseSurvey.of(getLayer(layer, context), getTrainingData(), context));
  }

  /** Returns the strongest patch of any one image, in the region that the survey reads. */
  public ResponseSurvey.Patch locateKernel(KernelId kernel, int image, ExecutionContext context) {
    ImageSample sample = getSurvey(kernel.layer(), context).getSample();
    return ResponseSurvey.of(
            getLayer(kernel.layer(), context),
            new ImageSample(sample.training(), List.of(image), sample.region()),
            context)
        .findStrongestPatches(kernel.index(), 1)
        .getFirst();
  }

  /** Returns the ablation on the images and folds of the validation score. */
  public KernelAblation getAblation() {
    return getAblation(TrainingSetValidator.MAX_IMAGES);
  }

  /** Returns the ablation on at most {@code maxImageCount} training images. */
  public KernelAblation getAblation(int maxImageCount) {
    TrainingData data = getTrainingData();
    TrainTestSplit split = getSplit();
    // A subset is augmented only if the whole training set is.
    boolean augments =
        ShiftAugmentation.isApplicable(data.dataset().images(), split.training().length, settings);
    return ablations.computeIfAbsent(
        maxImageCount,
        _ ->
            new KernelAblation(
                data.split().isPresent()
                    ? data.preparedImages()
                    : new PreparedImages(
                        data.dataset().selectTrainingImages(split.training()),
                        ExecutionContext.SEQUENTIAL.workers(),
                        CancellationToken.NEVER),
                TrainingSetValidator.createFolds(data.dataset(), split, maxImageCount),
                banks,
                settings.with(ClassifyParameters.AUGMENT, augments)));
  }

  /** Creates the explainer of the stack without the kernels of {@code mask}. */
  public PredictionExplainer createExplainer(KernelMask mask, ExecutionContext context) {
    return new PredictionExplainer(
        getTrainingData().dataset(), getSplit(), mask.applyTo(banks), settings, context);
  }

  /** Returns the names of the classes. */
  public List<String> getClassNames() {
    return getTrainingData()
        .dataset()
        .labels()
        .orElseThrow(() -> new InvalidInputException("The data has no class labels."))
        .classes();
  }

  /** Kernels that were learned on every image are validated within the default split. */
  private TrainTestSplit getSplit() {
    TrainingData data = getTrainingData();
    return data.split()
        .orElseGet(() ->
            SplitResolver.createEvaluationSplits(data.dataset(), Settings.DEFAULTS, 1).getFirst());
  }
}
