package org.kernelscope.model.kernels;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.ZipOutputStream;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.error.MemoryGuard;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.io.ZipEntries;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.numeric.ImageStack;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sinks;

/**
 * Writes arrays as .npy or, if the file's name says so, as variables in a .npz or .mat file. All
 * have the same indices: A[k, i, j] is A(k+1, i+1, j+1).
 */
public final class ArrayWriter {
  /** MAT version 5 holds 2 GB in a variable. */
  private static final long MAX_VALUES = 500_000_000;

  private ArrayWriter() {}

  /**
   * Writes a float64 array.
   *
   * @param file a .npy or .mat file
   * @param variable the name of the variable in a .mat file
   * @param values the elements in row-major order
   * @param shape the dimensions
   * @throws InvalidInputException if the file cannot be written
   */
  public static void write(Path file, String variable, double[] values, int... shape) {
    write(
        file,
        List.of(
            new NamedArray.Numbers(
                variable,
                NpyCodec.DataType.FLOAT64,
                IntStream.of(shape).boxed().toList(),
                i -> values[(int) i])));
  }

  /**
   * Writes a float32 array.
   *
   * @param file a .npy or .mat file
   * @param variable the name of the variable in a .mat file
   * @param values the elements in row-major order
   * @param shape the dimensions
   * @throws InvalidInputException if the file cannot be written
   */
  public static void write(Path file, String variable, float[] values, int... shape) {
    write(
        file,
        List.of(
            new NamedArray.Numbers(
                variable,
                NpyCodec.DataType.FLOAT32,
                IntStream.of(shape).boxed().toList(),
                i -> values[(int) i])));
  }

  /**
   * Writes a float32 array with shape (count, height, width).
   *
   * @param file a .npy or .mat file
   * @param variable the name of the variable in a .mat file
   * @param maps a single-channel stack
   * @throws InvalidInputException if the file cannot be written
   */
  public static void write(Path file, String variable, ImageStack maps) {
    float[] values = allocate(maps.pixelCount());
    copyMaps(maps, values, 0);
    write(file, variable, values, maps.count(), maps.height(), maps.width());
  }

  /**
   * Writes several arrays to a .npz or .mat file, or the first one to a file of any other name.
   *
   * @param file the destination
   * @param arrays the variables
   * @throws InvalidInputException if the file cannot be written
   */
  public static void write(Path file, List<NamedArray> arrays) {
    AtomicFileWriter.write(
        file,
        out -> {
          switch (FileEntry.of(file).getExtension()) {
            case "mat" -> writeMat(out, arrays);
            case "npz" -> {
              try (var zip = new ZipOutputStream(out)) {
                writeEntries(zip, arrays);
              }
            }
            default -> writeNpy(out, arrays.getFirst());
          }
        });
  }

  /**
   * Adds a .npy entry for each array.
   *
   * @param zip the archive, which stays open
   * @param arrays the variables
   * @throws IOException if writing fails
   */
  public static void writeEntries(ZipOutputStream zip, List<NamedArray> arrays) throws IOException {
    // Floats hardly compress, so a higher level only costs time.
    zip.setLevel(Deflater.NO_COMPRESSION);
    for (NamedArray array : arrays) {
      writeNpy(ZipEntries.start(zip, array.name() + ".npy"), array);
    }
  }

  /**
   * Allocates the elements of an array to export.
   *
   * @param count the element count
   * @return an array of zeros
   * @throws InvalidInputException if it would exceed 2 GB or the free memory
   */
  public static float[] allocate(long count) {
    checkSize(count);
    return new float[(int) count];
  }

  private static void checkSize(long count) {
    if (count > MAX_VALUES) {
      throw new InvalidInputException(
          "That array would exceed the limit of 2 GB. Export the kernels instead, and apply them in your own program.");
    }
    MemoryGuard.checkMemory(3.0 * Float.BYTES * count, "That array", "Export the kernels instead.");
  }

  /**
   * Copies maps into an array of equally sized maps.
   *
   * @param maps a single-channel stack
   * @param values the destination
   * @param firstIndex the position of the first map in {@code values}, counted in maps
   */
  public static void copyMaps(ImageStack maps, float[] values, int firstIndex) {
    for (int i = 0; i < maps.count(); i++) {
      float[] pixels = maps.copyImage(i);
      System.arraycopy(pixels, 0, values, (firstIndex + i) * pixels.length, pixels.length);
    }
  }

  private static void writeNpy(OutputStream out, NamedArray array) throws IOException {
    switch (array) {
      case NamedArray.Numbers numbers ->
          NpyCodec.write(out, numbers.type(), numbers.getDimensions(), numbers.values());
      case NamedArray.Strings strings -> NpyCodec.write(out, strings.values());
    }
  }

  private static void writeMat(OutputStream out, List<NamedArray> arrays) throws IOException {
    try (MatFile file = Mat5.newMatFile()) {
      arrays.forEach(array ->
          file.addArray(
              array.name(),
              switch (array) {
                case NamedArray.Numbers numbers -> toMatrix(numbers);
                case NamedArray.Strings strings -> toCell(strings.values());
              }));
      ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(file.getUncompressedSerializedSize()));
      Mat5.newWriter(Sinks.wrap(bytes).nativeOrder()).setDeflateLevel(0).writeMat(file);
      out.write(bytes.array(), 0, bytes.position());
    }
  }

  private static Matrix toMatrix(NamedArray.Numbers numbers) {
    checkSize((long) NdArray.countElements(numbers.getDimensions()));
    // MATLAB has no array of fewer than two dimensions, so a vector is a row.
    int[] shape =
        IntStream.concat(
                IntStream.of(1, 1).skip(numbers.shape().size()),
                IntStream.of(numbers.getDimensions()))
            .toArray();
    Matrix matrix =
        Mat5.newMatrix(
            shape,
            numbers.type() == NpyCodec.DataType.FLOAT32 ? MatlabType.Single : MatlabType.Double);
    int[] index = new int[shape.length];
    for (int i = 0; i < matrix.getNumElements(); i++) {
      matrix.setDouble(index, numbers.values().get(i));
      for (int axis = shape.length - 1; axis >= 0; axis--) {
        index[axis] = (index[axis] + 1) % shape[axis];
        if (index[axis] > 0) {
          break;
        }
      }
    }
    return matrix;
  }

  private static Cell toCell(List<String> texts) {
    Cell cell = Mat5.newCell(1, texts.size());
    IntStream.range(0, texts.size()).forEach(i -> cell.set(i, Mat5.newString(texts.get(i))));
    return cell;
  }
}
