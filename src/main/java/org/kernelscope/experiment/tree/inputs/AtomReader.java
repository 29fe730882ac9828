package org.kernelscope.experiment.tree.inputs;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.DatasetLoader;
import org.kernelscope.data.NpyArray;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.model.kernels.KernelFile;
import org.kernelscope.model.kernels.KernelReading;
import org.kernelscope.model.kernels.tensor.KernelTensor;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.KernelLayout;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.tree.SparseCodes;

/** Users' atoms and codes, from files and banks. */
public final class AtomReader {
  private static final int MAX_ATOMS = 1024;

  /**
   * From this width up, (height, width, 3) is taken for a colour image and not for narrow atoms.
   */
  private static final int MIN_COLOR_IMAGE_WIDTH = 16;

  /** A kernel this much weaker than the bank's strongest is one that the learner left unused. */
  private static final double UNUSED_NORM_RATIO = 1e-6;

  /** Atoms keep their values, however sharp their peaks. */
  private static final Settings STORED_GRAY =
      Settings.DEFAULTS
          .with(DataParameters.COLOR, false)
          .with(DataParameters.KEEP_OUTLIERS, true)
          .withText(DataParameters.CHANNEL_SCALING, DataParameters.NONE);

  private AtomReader() {}

  /** Each channel of each kernel in use. */
  public static List<CenteredGrid> of(KernelBank bank) {
    BankShape shape = bank.shape();
    List<CenteredGrid> grids =
        splitChannels(bank.toArray(), shape.count(), shape.size(), shape.channels());
    double maxNorm = grids.stream().mapToDouble(CenteredGrid::norm).max().orElseThrow();
    return grids.stream().filter(atom -> atom.norm() >= UNUSED_NORM_RATIO * maxNorm).toList();
  }

  /**
   * Reads a kernel file, in which each channel is an atom, or else whatever opens as a dataset.
   * {@code options} has the kernel file's layout and tensor.
   */
  public static List<CenteredGrid> readAtoms(
      String file, Settings options, ExecutionContext context) {
    if (!KernelFile.hasKernelExtension(Path.of(file))) {
      ImageStack images =
          DatasetLoader.open(
                  file,
                  STORED_GRAY,
                  context.workers(),
                  context.cancellation(),
                  ProgressListener.NONE)
              .images();
      checkAtomCount(file, images.count());
      return IntStream.range(0, images.count())
          .mapToObj(i -> CropSampler.cropGrayscale(images, i, Offset.ORIGIN, images.extent()))
          .toList();
    }
    KernelReading reading = selectReading(KernelFile.open(Path.of(file), context), options);
    BankShape shape = reading.shape();
    checkAtomCount(file, (long) shape.count() * shape.channels());
    return splitChannels(reading.toBank().toArray(), shape.count(), shape.size(), shape.channels());
  }

  /** As {@link KernelFile#selectReading}, but a plain (height, width, 3) is one colour image. */
  public static KernelReading selectReading(KernelFile file, Settings options) {
    KernelTensor tensor = file.tensors().getFirst();
    boolean isColorImage =
        file.tensors().size() == 1
            && options.get(KernelLayout.PARAMETER).isEmpty()
            && tensor.layout().filter(KernelLayout::isFlipped).isEmpty()
            && tensor.rank() == 3
            && tensor.shape().get(2) == 3
            && tensor.shape().get(1) >= MIN_COLOR_IMAGE_WIDTH;
    return isColorImage
        ? new KernelReading(tensor, KernelLayout.KERNELSCOPE, "HWC")
        : file.selectReading(options, Optional.empty());
  }

  public static SparseCodes readCodes(String file) {
    NpyArray array = NpyArray.read(Path.of(file));
    int[] shape = array.shape();
    if (shape.length != 3) {
      throw new InvalidInputException(
          file
              + " has "
              + NumberFormats.formatCount(shape.length, "dimension")
              + ", but codes need (leaves, N, N).");
    }
    checkAtomCount(file, shape[0]);
    var grid = new Size2D(shape[1], shape[2]);
    return SparseCodes.of(
        grid,
        splitChannels(getFiniteValues(file, array), shape[0], grid, 1).stream()
            .map(CenteredGrid::toFloats)
            .toArray(float[][]::new));
  }

  private static double[] getFiniteValues(String file, NpyArray array) {
    double[] values = array.values();
    if (values.length == 0) {
      throw new InvalidInputException(file + " is an empty array.");
    }
    if (!Arrays.stream(values).allMatch(value -> Math.abs(value) <= Float.MAX_VALUE)) {
      throw new InvalidInputException(
          file + " holds values that are NaN, infinite or far too large.");
    }
    return values;
  }

  private static void checkAtomCount(String file, long count) {
    if (count > MAX_ATOMS) {
      throw new InvalidInputException(
          "%s holds %s, and a tree builds at most %s."
              .formatted(
                  file,
                  NumberFormats.formatCount(count, "atom"),
                  NumberFormats.formatInteger(MAX_ATOMS)));
    }
  }

  private static List<CenteredGrid> splitChannels(
      double[] values, int count, Size2D extent, int channels) {
    int area = (int) extent.area();
    return IntStream.range(0, count * channels)
        .mapToObj(k -> {
          double[] atom = new double[area];
          Arrays.setAll(atom, i -> values[(k / channels * area + i) * channels + k % channels]);
          return CenteredGrid.wrap(extent, atom);
        })
        .toList();
  }
}
