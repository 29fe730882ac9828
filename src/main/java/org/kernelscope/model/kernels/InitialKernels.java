package org.kernelscope.model.kernels;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.KernelLayout;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;

/**
 * Kernels from which to start learning.
 *
 * @param bank the kernels, whose size and count override the settings
 * @param fingerprints the images that they were trained on, if known
 * @param scale the divisor of the images that they were trained on, if known
 * @param laterBanks the kernels of a stack's layers from the second on
 */
public record InitialKernels(
    KernelBank bank,
    TrainingFingerprints fingerprints,
    Optional<Double> scale,
    List<KernelBank> laterBanks) {
  /** Datasets whose scales differ by more than this factor are taken to have different units. */
  private static final double MAX_SCALE_RATIO = 10;

  /**
   * Wraps the banks of a run, with no scale or fingerprints.
   *
   * @param banks the kernels of each layer
   * @return empty if {@code banks} is
   */
  public static Optional<InitialKernels> ofBanks(List<KernelBank> banks) {
    return banks.stream()
        .findFirst()
        .map(first ->
            new InitialKernels(
                first,
                TrainingFingerprints.EMPTY,
                Optional.empty(),
                banks.subList(1, banks.size())));
  }

  /**
   * Reads kernels from a file of any format.
   *
   * @param path a NumPy, MAT, HDF5, Keras, safetensors or ONNX file
   * @param options the layout and tensor, as for {@link KernelFile#selectReading}
   * @param images the images to which the kernels will be applied, if any
   * @param context the cancellation token
   * @param onNote receives each assumption about the file
   * @return the kernels
   * @throws InvalidInputException if the file is unreadable or ambiguous, or the kernels do not fit
   *     {@code images}
   */
  public static InitialKernels read(
      Path path,
      Settings options,
      Optional<ImageStack> images,
      ExecutionContext context,
      Consumer<String> onNote) {
    KernelFile file = KernelFile.open(path, context);
    KernelReading reading = file.selectReading(options, images);
    InitialKernels kernels = of(file, reading, images);
    file.listNotes(reading).forEach(onNote);
    return kernels;
  }

  /**
   * Decodes one reading of a file.
   *
   * @param file the file, whose metadata gives the scale and the fingerprints
   * @param reading the tensor and its layout
   * @param images the images to which the kernels will be applied, if any
   * @return the kernels
   * @throws InvalidInputException if the values are invalid, or the bank exceeds a run's limits
   */
  public static InitialKernels of(
      KernelFile file, KernelReading reading, Optional<ImageStack> images) {
    images.ifPresent(data ->
        BankShape.of(
            reading.shape().applyTo(Settings.DEFAULTS.with(TransformParameters.ZERO_MEAN, false)),
            data));
    KernelBank bank = reading.toBank();
    return new InitialKernels(
        bank,
        new TrainingFingerprints(
            file.metadata().stream()
                .flatMap(saved -> saved.fingerprints().stream())
                .mapToDouble(Long::doubleValue)),
        file.metadata().map(KernelMetadata::scale),
        reading.layout() == KernelLayout.KERNELSCOPE
            ? LayerFiles.readLaterBanks(file.path(), bank)
            : List.of());
  }

  /** {@return the kernels of each layer} */
  public List<KernelBank> listBanks() {
    return Stream.concat(Stream.of(bank), laterBanks.stream()).toList();
  }

  /**
   * Takes over the size and count of each bank.
   *
   * @param settings the settings of a run
   * @return those of a run that starts from these kernels
   */
  public Settings applyShapes(Settings settings) {
    Settings result = settings;
    List<KernelBank> banks = listBanks();
    for (int layer = 1; layer <= banks.size(); layer++) {
      result =
          LayerParameters.withLayerSettings(
              result,
              layer,
              banks
                  .get(layer - 1)
                  .shape()
                  .applyTo(LayerParameters.getLayerSettings(result, layer)));
    }
    return result;
  }

  /**
   * Prepares a run that holds every one of these banks. A single bank leaves the depth as it is.
   *
   * @param settings the settings of a run
   * @param frozen whether the banks are frozen; any further layers are not
   * @return {@code settings} with the banks' shapes, depth and {@link TransformParameters#FREEZE}
   */
  public Settings applyTo(Settings settings, boolean frozen) {
    int bankCount = 1 + laterBanks.size();
    Settings result =
        LayerParameters.withFrozenLayers(applyShapes(settings), frozen ? bankCount : 0);
    return bankCount == 1 ? result : result.with(LayerParameters.LAYERS, bankCount);
  }

  /**
   * Identifies the training images of a run that started from these kernels.
   *
   * @param banks the run's kernels
   * @param learnedFrom supplies the images to use if the run has changed or added a bank
   * @return the images that {@code banks} depend on
   */
  public TrainingFingerprints resolveFingerprints(
      List<KernelBank> banks, Supplier<TrainingFingerprints> learnedFrom) {
    return listBanks().containsAll(banks) ? fingerprints : learnedFrom.get().union(fingerprints);
  }

  /**
   * Writes files that {@link #read} maps back to these kernels. The fingerprints need a scale.
   *
   * @param file a .npy file
   * @throws InvalidInputException if a file cannot be written
   */
  public void write(Path file) {
    List<KernelBank> banks = listBanks();
    scale.ifPresentOrElse(
        saved ->
            new KernelMetadata(
                    saved,
                    Map.of(LayerParameters.LAYERS.key(), String.valueOf(banks.size())),
                    fingerprints.toList())
                .writeWithKernels(file, banks),
        () -> LayerFiles.write(file, banks));
  }

  /**
   * Converts the kernels for images that are divided by another scale, so that an image keeps its
   * responses. Data in other units, such as 0 to 1 instead of 0 to 255, gets them unchanged.
   *
   * @param trainingScale the standard deviation of the new training images
   * @return the bank of each layer to start from
   */
  public List<KernelBank> adaptTo(double trainingScale) {
    double factor =
        scale
            .filter(saved -> hasSameUnits(saved, trainingScale))
            .map(saved -> trainingScale / saved)
            .orElse(1.0);
    var scaled =
        new KernelBank(
            bank.shape(), DoubleStream.of(bank.toArray()).map(tap -> tap * factor).toArray());
    return Stream.concat(Stream.of(scaled), laterBanks.stream()).toList();
  }

  /**
   * Drops the scale if the kernels are frozen, so that {@link #adaptTo} leaves them as they are.
   *
   * @param settings the settings of the run that starts from these kernels
   * @return the kernels for that run
   */
  public InitialKernels forSettings(Settings settings) {
    return settings.get(TransformParameters.FREEZE)
        ? new InitialKernels(bank, fingerprints, Optional.empty(), laterBanks)
        : this;
  }

  /**
   * Describes what {@link #adaptTo} assumes.
   *
   * @param trainingScale the standard deviation of the new training images
   * @return a sentence, or empty if the scale is unknown or the same
   */
  public Optional<String> describeScaling(double trainingScale) {
    return scale
        .filter(saved -> saved != trainingScale)
        .map(saved ->
            "The initial kernels were trained at scale %s, and this data has scale %s, so %s."
                .formatted(
                    NumberFormats.formatRounded(saved, 4),
                    NumberFormats.formatRounded(trainingScale, 4),
                    hasSameUnits(saved, trainingScale)
                        ? "they were multiplied by the ratio to keep their responses"
                        : "it is taken to be in other units and they are unchanged"));
  }

  private static boolean hasSameUnits(double first, double second) {
    return first <= MAX_SCALE_RATIO * second && second <= MAX_SCALE_RATIO * first;
  }
}
