package org.kernelscope.data;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.source.ReadErrors;

/** One array of numbers in NumPy's {@code .npy} format. The last axis changes fastest. */
public final class NpyArray {
  private final int[] shape;
  private final double[] values;

  private NpyArray(int[] shape, double[] values) {
    this.shape = shape;
    this.values = values;
  }

  /**
   * Reads numbers of any type and order, or throws an {@link InvalidInputException} that says why
   * not.
   */
  public static NpyArray read(Path file) {
    try (var in = new BufferedInputStream(Files.newInputStream(file))) {
      return read(file.toString(), in);
    } catch (IOException e) {
      throw ReadErrors.wrapFailure(file.toString(), e);
    }
  }

  /** Reads from a stream, which stays open. {@code name} is what messages call it. */
  public static NpyArray read(String name, InputStream in) {
    try {

      return switch (NpyCodec.read(name, new BufferedInputStream(in))) {
        case NdArray array -> new NpyArray(array.shape(), array.toRowMajor());
        case Variable.Unreadable unreadable -> throw unreadable.toException();
        case Variable.StringArray _, Variable.CellArray _ ->
            throw new InvalidInputException(name + " holds text, not numbers.");
      };
    } catch (IOException | RuntimeException e) {
      throw ReadErrors.wrapFailure(name, e);
    }
  }

  /** Writes float32 values, and leaves the stream open. */
  public static void write(OutputStream out, float[] values, int... shape) throws IOException {
    requireElementCount(values.length, shape);
    NpyCodec.write(out, NpyCodec.DataType.FLOAT32, shape, i -> values[(int) i]);
  }

  /** Writes float64 values, and leaves the stream open. */
  public static void write(OutputStream out, double[] values, int... shape) throws IOException {
    requireElementCount(values.length, shape);
    NpyCodec.write(out, NpyCodec.DataType.FLOAT64, shape, i -> values[(int) i]);
  }

  public int[] shape() {
    return shape.clone();
  }

  /** The values, which may include NaN and infinities. */
  public double[] values() {
    return values.clone();
  }

  private static void requireElementCount(int count, int[] shape) {
    if (NdArray.countElements(shape) != count) {
      throw new IllegalArgumentException(count + " values do not fill " + Arrays.toString(shape));
    }
  }
}
