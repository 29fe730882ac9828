package org.kernelscope.model.kernels.tensor;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.format.ArrayFileReader;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.FileType;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.numeric.KernelLayout;

/** Identifies a kernel file by its content, and lists the arrays in it that may be banks. */
public final class TensorFileReader {
  private static final Pattern SAFETENSORS = Pattern.compile("(?s).{4}\\x00{4}\\{");

  /**
   * The headers that {@code ArrayWriter} writes, which identify an export that has lost its
   * metadata file. NumPy puts ", " before the closing brace, and MATLAB and SciPy name no time
   * zone.
   */
  private static final Pattern EXPORT_HEADER =
      Pattern.compile(
          "(?s)\\x93NUMPY.{4}\\{'descr': '<f[48]', 'fortran_order': False, 'shape': \\([\\d, ]+,\\)}"
              + "|MATLAB 5.0 MAT-file, Platform: [\\w ]+, Created on: [\\w ]+:\\d\\d:\\d\\d \\S+ \\d{4}");

  private static final Pattern EXPORT_NAME = Pattern.compile("(layer\\d+_)?kernels|atoms");
  private static final Pattern OPTIMIZER_STATE = Pattern.compile("optimizer(_weights)?/");
  private static final Pattern OBJECT_TYPE = Pattern.compile("'descr':\\s*'\\|?O");
  private static final String KERAS_WEIGHTS = "model.weights.h5";

  private final Path file;
  private final LoadContext context;
  private final String head;

  private TensorFileReader(Path file, ExecutionContext execution) throws IOException {
    this.file = file;
    context =
        new LoadContext(
            Settings.DEFAULTS,
            execution.workers(),
            execution.cancellation(),
            ProgressListener.NONE);
    try (InputStream in = Files.newInputStream(file)) {
      head = readHead(in);
    }
  }

  /**
   * Lists a file's candidate banks: its arrays of three to five axes, or else those of fewer.
   *
   * @param file a NumPy, MAT, HDF5, Keras, safetensors or ONNX file
   * @param execution the cancellation token
   * @return at least one tensor
   * @throws org.kernelscope.core.error.InvalidInputException if the file is pickled, damaged, of
   *     another format, or has no such array
   */
  public static List<KernelTensor> read(Path file, ExecutionContext execution) {
    if (Files.isDirectory(file)) {
      throw ReadErrors.createError("%s is a directory, not a kernel file.", file);
    }
    try {
      return selectCandidates(file, new TensorFileReader(file, execution).readTensors());
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      // The MAT and HDF5 libraries allocate the sizes that a damaged header claims.
      throw ReadErrors.wrapFailure(file.toString(), e);
    }
  }

  private static List<KernelTensor> selectCandidates(Path file, List<KernelTensor> tensors) {
    List<KernelTensor> arrays =
        tensors.stream()
            .filter(tensor -> !OPTIMIZER_STATE.matcher(tensor.name()).lookingAt())
            .filter(tensor -> tensor.rank() <= 5)
            .filter(tensor -> tensor.shape().stream().allMatch(length -> length > 0))
            .toList();
    List<KernelTensor> banks = arrays.stream().filter(tensor -> tensor.rank() >= 3).toList();
    // In a network, an array of fewer axes is a dense layer or a bias.
    List<KernelTensor> candidates =
        banks.isEmpty()
            ? arrays.stream()
                .filter(tensor -> tensor.layout().filter(KernelLayout::isFlipped).isEmpty())
                .filter(tensor -> tensor.shape().stream().anyMatch(length -> length > 1))
                .toList()
            : banks;
    if (candidates.isEmpty()) {
      throw ReadErrors.createError(
          "%s holds no kernels: it has no convolution layer, and no non-empty array of 1 to 5 dimensions.",
          file);
    }
    return candidates;
  }

  private List<KernelTensor> readTensors() throws IOException {
    FileEntry entry = FileEntry.of(file);
    String extension = entry.getExtension();
    if (SAFETENSORS.matcher(head).lookingAt()) {
      return SafetensorsReader.read(file);
    }
    FileType type = context.detectType(entry);
    return switch (type) {
      case NPZ, ZIP -> readZip(entry);
      case NPY, MAT5, MAT73, HDF5, MAT4, OCTAVE -> {
        if (type == FileType.NPY && OBJECT_TYPE.matcher(head).find()) {
          throw PickledFileException.ofObjectArray(file, Optional.empty());
        }
        yield toTensors(ArrayFileReader.read(entry, context), type == FileType.NPY);
      }
      default -> readByExtension(extension, type == FileType.PICKLE);
    };
  }

  /** ONNX has no signature, and PyTorch's older files are plain pickles or tar archives. */
  private List<KernelTensor> readByExtension(String extension, boolean isPickle)
      throws IOException {
    if (extension.matches("pt|pth|ckpt")) {
      throw PickledFileException.ofCheckpoint(file);
    }
    if (isPickle || extension.matches("pkl|pickle")) {
      throw PickledFileException.ofPickle(file);
    }
    if ("onnx".equals(extension)) {
      return new OnnxReader(file).read();
    }
    throw ReadErrors.createError(
        "%s is not a kernel file: use .npy, .npz, .mat, .h5, .keras, .safetensors or .onnx.", file);
  }

  /** NumPy, Keras and PyTorch all write zip files. */
  private List<KernelTensor> readZip(FileEntry entry) throws IOException {
    try (var zip = new ZipFile(file.toFile())) {
      if (zip.stream().anyMatch(member -> member.getName().endsWith("data.pkl"))) {
        throw PickledFileException.ofCheckpoint(file);
      }
      ZipEntry weights = zip.getEntry(KERAS_WEIGHTS);
      FileEntry source =
          weights == null
              ? entry
              : new FileEntry(
                  entry.name(),
                  weights.getSize(),
                  Optional.empty(),
                  () -> zip.getInputStream(weights));
      List<Variable> variables = ArrayFileReader.read(source, context);
      if (weights == null && variables.stream().noneMatch(NdArray.class::isInstance)) {
        for (Variable variable : variables) {
          try (InputStream in = zip.getInputStream(zip.getEntry(variable.name() + ".npy"))) {
            if (OBJECT_TYPE.matcher(readHead(in)).find()) {
              throw PickledFileException.ofObjectArray(file, Optional.of(variable.name()));
            }
          }
        }
      }
      return toTensors(variables, false, hasExportedMember(zip));
    }
  }

  private static boolean hasExportedMember(ZipFile zip) throws IOException {
    for (ZipEntry member : zip.stream().filter(e -> e.getName().endsWith("kernels.npy")).toList()) {
      try (InputStream in = zip.getInputStream(member)) {
        if (EXPORT_HEADER.matcher(readHead(in)).lookingAt()) {
          return true;
        }
      }
    }
    return false;
  }

  private List<KernelTensor> toTensors(List<Variable> variables, boolean isUnnamed) {
    return toTensors(variables, isUnnamed, EXPORT_HEADER.matcher(head).lookingAt());
  }

  /** {@code isUnnamed} means that the variable's name is only that of the file. */
  private static List<KernelTensor> toTensors(
      List<Variable> variables, boolean isUnnamed, boolean isExport) {
    List<NdArray> arrays = variables.stream().flatMap(TensorFileReader::streamArrays).toList();
    if (arrays.isEmpty()) {
      for (Variable variable : variables) {
        if (variable instanceof Variable.Unreadable unreadable) {
          throw unreadable.toException();
        }
      }
    }
    List<KernelTensor> exported =
        arrays.stream()
            .filter(array -> isExport && (isUnnamed || EXPORT_NAME.matcher(array.name()).matches()))
            .map(array -> KernelTensor.of(array, Optional.of(KernelLayout.KERNELSCOPE)))
            .toList();
    return exported.isEmpty()
        ? arrays.stream()
            .map(array ->
                KernelTensor.of(
                    array, KernelTensor.findLayoutFromName(array.name()).filter(_ -> !isUnnamed)))
            .toList()
        : exported;
  }

  private static Stream<NdArray> streamArrays(Variable variable) {
    return switch (variable) {
      case NdArray array -> Stream.of(array);
      case Variable.CellArray cells ->
          hasEqualCells(cells.arrays())
              ? Stream.of(stackCells(cells.name(), cells.arrays()))
              : Stream.empty();
      default -> Stream.empty();
    };
  }

  private static boolean hasEqualCells(List<NdArray> cells) {
    return cells.stream().allMatch(cell -> Arrays.equals(cell.shape(), cells.getFirst().shape()));
  }

  /** Concatenates equally sized cells along a new last axis, as MATLAB's {@code cat} does. */
  private static NdArray stackCells(String name, List<NdArray> cells) {
    List<double[]> values = cells.stream().map(NdArray::toRowMajor).toList();
    int[] shape =
        IntStream.concat(IntStream.of(cells.getFirst().shape()), IntStream.of(cells.size()))
            .toArray();
    NdArray stacked =
        NdArray.rowMajor(
            name, shape, i -> values.get((int) (i % cells.size()))[(int) (i / cells.size())]);
    return new NdArray(name, stacked.axes(), stacked.values(), true);
  }

  private static String readHead(InputStream in) throws IOException {
    return new String(in.readNBytes(128), StandardCharsets.ISO_8859_1);
  }
}
