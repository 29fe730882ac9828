package org.kernelscope.model.kernels;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.model.kernels.tensor.KernelTensor;
import org.kernelscope.model.kernels.tensor.TensorFileReader;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.KernelLayout;

/**
 * A file of kernels, written by Kernelscope or by another program.
 *
 * @param path the file
 * @param tensors the arrays in it that may be banks; at least one
 * @param metadata the metadata file that Kernelscope writes beside its exports
 */
public record KernelFile(Path path, List<KernelTensor> tensors, Optional<KernelMetadata> metadata) {
  /** The extensions of the readable formats, and of the pickled ones that are refused. */
  public static final List<String> EXTENSIONS =
      List.of(
          "npy",
          "npz",
          "mat",
          "h5",
          "hdf5",
          "keras",
          "safetensors",
          "onnx",
          "pt",
          "pth",
          "ckpt",
          "pkl",
          "pickle");

  private static final Pattern NETWORK_FILE_NAME =
      Pattern.compile("(?i).*\\.(weights\\.h5|keras|safetensors|onnx|pt|pth|ckpt)");
  private static final int MAX_LISTED_TENSORS = 12;

  /**
   * Lists a file's tensors.
   *
   * @param path a NumPy, MAT, HDF5, Keras, safetensors or ONNX file
   * @param context the cancellation token
   * @return the file
   * @throws InvalidInputException if the file is pickled, damaged or holds no kernels
   */
  public static KernelFile open(Path path, ExecutionContext context) {
    return new KernelFile(path, TensorFileReader.read(path, context), KernelMetadata.read(path));
  }

  /**
   * Tests a file's name.
   *
   * @param path a file
   * @return whether its extension is that of a kernel format, readable or pickled
   */
  public static boolean hasKernelExtension(Path path) {
    return EXTENSIONS.contains(FileEntry.of(path).getExtension());
  }

  /**
   * Tests whether a file can only be kernels, and not a dataset.
   *
   * @param source the path of a file
   * @return whether it has a network's extension, or Kernelscope's metadata file beside it
   */
  public static boolean isNetworkOrExport(String source) {
    return NETWORK_FILE_NAME.matcher(source).matches()
        || (source.matches("(?i).*kernels[^/\\\\]*\\.(npy|mat)")
            && new File(source + KernelMetadata.SUFFIX).isFile());
  }

  /**
   * Selects the tensor and its layout.
   *
   * @param options values for {@link KernelLayout#TENSOR} and {@link KernelLayout#PARAMETER}, which
   *     are needed only if the file does not determine them
   * @param images the data to which the kernels will be applied, if any
   * @return the reading, which fits {@code images}
   * @throws AmbiguousInputException if an option is needed
   * @throws InvalidInputException if the options or {@code images} do not suit the file
   */
  public KernelReading selectReading(Settings options, Optional<ImageStack> images) {
    KernelTensor tensor = selectTensor(options, images);
    Optional<KernelLayout> layout =
        options.get(KernelLayout.PARAMETER).or(() -> findKnownLayout(tensor));
    if (layout.isPresent()) {
      return requireReading(tensor, layout.get(), images);
    }
    List<KernelReading> readings = requireReadings(tensor, images);
    return findDefaultReading(tensor, images)
        .orElseThrow(() ->
            new AmbiguousInputException(
                "%s does not state the axis order and flip of %s"
                    .formatted(path, tensor.describe()),
                options,
                KernelLayout.PARAMETER,
                readings.stream().map(KernelReading::layout).toList(),
                choice -> {
                  KernelReading reading = requireReading(tensor, choice, images);
                  return reading.describeShape() + " " + reading.describeAxes();
                }));
  }

  /**
   * Lists the possible readings of a tensor.
   *
   * @param tensor one of {@link #tensors}
   * @param images the data that the kernels must fit, if any
   * @return the reading in the tensor's known layout, or else in each layout that fits
   */
  public List<KernelReading> listReadings(KernelTensor tensor, Optional<ImageStack> images) {
    return findKnownLayout(tensor)
        .map(Stream::of)
        .orElseGet(() -> Stream.of(KernelLayout.values()))
        .flatMap(layout -> KernelReading.of(tensor, layout, images).stream())
        .filter(reading -> reading.fitsData(images))
        .toList();
  }

  /**
   * As {@link #listReadings}, but at least one.
   *
   * @param tensor one of {@link #tensors}
   * @param images the data that the kernels must fit, if any
   * @return the readings
   * @throws InvalidInputException if there is none
   */
  public List<KernelReading> requireReadings(KernelTensor tensor, Optional<ImageStack> images) {
    findKnownLayout(tensor).ifPresent(layout -> requireReading(tensor, layout, images));
    List<KernelReading> readings = listReadings(tensor, images);
    if (readings.isEmpty()) {
      throw ReadErrors.createError(
          "%s holds %s, whose kernels do not suit %s in any layout.",
          path, tensor.describe(), images.map(String::valueOf).orElse("Kernelscope"));
    }
    return readings;
  }

  /**
   * Finds the reading that needs no choice of layout.
   *
   * @param tensor one of {@link #tensors}
   * @param images the data that the kernels must fit, if any
   * @return the reading, or empty if there is none or the layout is ambiguous
   */
  public Optional<KernelReading> findDefaultReading(
      KernelTensor tensor, Optional<ImageStack> images) {
    List<KernelReading> readings = listReadings(tensor, images);
    return findKnownLayout(tensor).isPresent()
        ? readings.stream().findFirst()
        : LayoutDetector.findDefaultReading(readings, images);
  }

  /**
   * States how the file was read.
   *
   * @param reading a reading of this file
   * @return sentences; none for the only bank of one of Kernelscope's exports
   */
  public List<String> listNotes(KernelReading reading) {
    KernelTensor tensor = reading.tensor();
    List<String> notes = new ArrayList<>(tensor.notes());
    if (tensors.size() > 1
        || reading.layout() != KernelLayout.KERNELSCOPE
        || findKnownLayout(tensor).isEmpty()) {
      notes.addFirst(
          "Read %s as %s, in %s’s layout: %s."
              .formatted(
                  tensor.describe(),
                  reading.describeShape(),
                  reading.layout().getDisplayName(),
                  reading.describeAxes()));
    }
    return notes;
  }

  private Optional<KernelLayout> findKnownLayout(KernelTensor tensor) {
    return tensor.layout().or(() -> metadata.map(_ -> KernelLayout.KERNELSCOPE));
  }

  private KernelTensor selectTensor(Settings options, Optional<ImageStack> images) {
    Optional<String> name = options.get(KernelLayout.TENSOR);
    if (name.isPresent()) {
      return tensors.stream()
          .filter(tensor -> tensor.name().equals(name.get()))
          .findFirst()
          .orElseThrow(() ->
              ReadErrors.createError(
                  "%s has no kernels named “%s”. It has %s.", path, name.get(), describeTensors()));
    }
    List<KernelTensor> fitting =
        tensors.size() == 1
            ? tensors
            : tensors.stream()
                .filter(tensor ->
                    options
                        .get(KernelLayout.PARAMETER)
                        .map(layout ->
                            KernelReading.of(tensor, layout, images).stream()
                                .anyMatch(reading -> reading.fitsData(images)))
                        .orElseGet(() -> !listReadings(tensor, images).isEmpty()))
                .toList();
    if (fitting.isEmpty()) {
      throw ReadErrors.createError(
          "No kernels in %s suit %s. It has %s.",
          path, images.map(String::valueOf).orElse("that layout"), describeTensors());
    }
    if (fitting.size() > 1) {
      throw new AmbiguousInputException(
          path + " holds " + fitting.size() + " banks",
          options,
          KernelLayout.TENSOR,
          fitting.stream().map(KernelTensor::name).toList(),
          choice ->
              fitting.stream()
                  .filter(tensor -> tensor.name().equals(choice))
                  .findFirst()
                  .map(KernelTensor::formatShape)
                  .orElseThrow());
    }
    return fitting.getFirst();
  }

  private KernelReading requireReading(
      KernelTensor tensor, KernelLayout layout, Optional<ImageStack> images) {
    KernelReading reading =
        KernelReading.of(tensor, layout, images)
            .orElseThrow(() ->
                ReadErrors.createError(
                    "%s holds %s, which is not a 1-D or 2-D bank in %s’s layout.",
                    path, tensor.describe(), layout.getDisplayName()));
    if (!reading.fitsData(images)) {
      throw ReadErrors.createError(
          "%s holds %s, which do not suit %s. It was read in %s’s layout: %s.",
          path,
          reading.describeShape(),
          images.orElseThrow(),
          layout.getDisplayName(),
          reading.describeAxes());
    }
    return reading;
  }

  private String describeTensors() {
    return tensors.stream()
        .limit(MAX_LISTED_TENSORS)
        .map(KernelTensor::describe)
        .collect(
            Collectors.joining(", ", "", tensors.size() > MAX_LISTED_TENSORS ? " and more" : ""));
  }
}
