package org.kernelscope.model.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.function.IOFunction;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.Json;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.numeric.matrix.FloatMatrix;
import tools.jackson.databind.JsonNode;

/** The entries of a model file, each checked against its checksum. */
record ModelArchive(ZipFile zip) {
  private static final int MAX_MANIFEST_BYTES = 1 << 26;

  /** Throws an {@link InvalidInputException} with {@code problem}, a clause, unless valid. */
  static void require(boolean isValid, String problem) {
    if (!isValid) {
      throw new InvalidInputException(problem);
    }
  }

  JsonNode readJson(String name) throws IOException {
    byte[] bytes = read(name, in -> in.readNBytes(MAX_MANIFEST_BYTES));
    return Json.MAPPER.readTree(bytes);
  }

  /** Reads a non-empty array of finite numbers. */
  NdArray readArray(String name) throws IOException {
    if (!(read(name + ".npy", in -> NpyCodec.read(name, in)) instanceof NdArray array)
        || array.countElements() == 0) {
      throw new InvalidInputException(name + " is not an array of numbers");
    }
    for (long i = 0; i < array.countElements(); i++) {
      if (!Float.isFinite((float) array.values().get(i))) {
        throw new InvalidInputException(name + " has NaN or infinite values");
      }
    }
    return array;
  }

  float[] readVector(String name, int length) throws IOException {
    NdArray array = readArray(name);
    require(
        Arrays.equals(array.shape(), new int[] {length}),
        name + " does not have " + length + " values");
    var values = new float[length];
    array.values().copyTo(0, values);
    return values;
  }

  FloatMatrix readMatrix(String name, long columnCount) throws IOException {
    NdArray array = readArray(name);
    int[] shape = array.shape();
    require(
        shape.length == 2 && shape[1] == columnCount && array.axes().getLast().stride() == 1,
        name + " is not a row-major matrix of " + columnCount + " columns");
    var rows = new float[shape[0]][];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = new float[shape[1]];
      array.values().copyTo(row * columnCount, rows[row]);
      array.values().release(Math.max(0, row - 64) * columnCount, (row + 1) * columnCount);
    }
    return FloatMatrix.ofRows(shape[1], rows);
  }

  private <T> T read(String name, IOFunction<InputStream, T> decoder) throws IOException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new InvalidInputException("it has no " + name);
    }
    try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      T result = decoder.apply(new BufferedInputStream(in));
      require(
          in.getChecksum().getValue() == entry.getCrc(),
          "the checksum of " + name + " does not match");
      return result;
    }
  }
}
