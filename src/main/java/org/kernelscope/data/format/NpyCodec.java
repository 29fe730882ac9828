package org.kernelscope.data.format;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.kernelscope.data.source.SizeLimits;
import org.openlca.npy.NpyByteOrder;
import org.openlca.npy.NpyDataType;
import org.openlca.npy.NpyHeader;
import org.openlca.npy.dict.NpyHeaderDict;

/**
 * NumPy's {@code .npy} format. The library handles the header only, as its arrays hold neither
 * lists of strings nor more than 2 GB.
 */
public final class NpyCodec {
  private static final int BLOCK_LENGTH = 1 << 12;
  private static final int PEEK_LENGTH = 128;

  /** Matches the header of an array of records, objects, complex numbers or dates. */
  private static final Pattern UNSUPPORTED_TYPE =
      Pattern.compile("'descr':\\s*(\\[|'[<>|=]?([OcVMm]|f1[26]))");

  private NpyCodec() {}

  /** The types in which numbers are written. */
  public enum DataType {
    UINT8(NpyDataType.u1),
    INT32(NpyDataType.i4),
    FLOAT32(NpyDataType.f4),
    FLOAT64(NpyDataType.f8);

    private final NpyDataType stored;

    DataType(NpyDataType stored) {
      this.stored = stored;
    }
  }

  /** Reads one array from a stream that supports {@code mark}. */
  public static Variable read(String name, InputStream in) throws IOException {
    return read(name, in, ArrayStorage.MEMORY);
  }

  static Variable read(String name, InputStream in, ArrayStorage storage) throws IOException {
    in.mark(PEEK_LENGTH);
    var head = new String(in.readNBytes(PEEK_LENGTH), StandardCharsets.ISO_8859_1);
    in.reset();
    if (!head.startsWith("\223NUMPY")) {
      throw createError("%s is not a NumPy .npy file.", name);
    }
    if (UNSUPPORTED_TYPE.matcher(head).find()) {
      return new Variable.Unreadable(
          name,
          "it holds pickled objects, records or complex numbers; save it after .astype(float) or .astype(str)");
    }
    NpyHeader header = NpyHeader.read(in);
    NpyHeaderDict dict = header.dict();
    if (dict.dataType().size() == 0) {
      return readStrings(name, in, header);
    }
    ElementAccessor values =
        storage.read(
            name, in, header.dataOffset(), dict.shape(), dict.dataType(), header.byteOrder());
    return dict.hasFortranOrder()
        ? NdArray.columnMajor(name, dict.shape(), values, false)
        : NdArray.rowMajor(name, dict.shape(), values);
  }

  /** Writes values that are given with the last axis changing fastest. */
  public static void write(OutputStream out, DataType type, int[] shape, ElementAccessor values)
      throws IOException {
    out.write(createHeader(type.stored, shape).create().toNpyHeader());
    long count = (long) NdArray.countElements(shape);
    var block =
        ByteBuffer.allocate(BLOCK_LENGTH * type.stored.size()).order(ByteOrder.LITTLE_ENDIAN);
    for (long i = 0; i < count; i++) {
      switch (type) {
        case UINT8 -> block.put((byte) Math.round(values.get(i)));
        case INT32 -> block.putInt((int) values.get(i));
        case FLOAT32 -> block.putFloat((float) values.get(i));
        case FLOAT64 -> block.putDouble(values.get(i));
      }
      if (!block.hasRemaining() || i == count - 1) {
        out.write(block.array(), 0, block.position());
        block.clear();
      }
    }
  }

  public static void write(OutputStream out, List<String> texts) throws IOException {
    int length = Math.max(1, texts.stream().mapToInt(String::length).max().orElse(0));
    out.write(
        createHeader(NpyDataType.U, new int[] {texts.size()})
            .withTypeSize(length)
            .create()
            .toNpyHeader());
    for (String text : texts) {
      out.write(Arrays.copyOf(text.getBytes(StandardCharsets.UTF_32LE), 4 * length));
    }
  }

  private static NpyHeaderDict.Builder createHeader(NpyDataType type, int[] shape) {
    return NpyHeaderDict.of(type).withShape(shape).withByteOrder(NpyByteOrder.LITTLE_ENDIAN);
  }

  private static Variable readStrings(String name, InputStream in, NpyHeader header)
      throws IOException {
    NpyHeaderDict dict = header.dict();
    boolean wide = dict.dataType() == NpyDataType.U;
    Charset unicode =
        header.byteOrder().equals(ByteOrder.BIG_ENDIAN)
            ? StandardCharsets.UTF_32BE
            : StandardCharsets.UTF_32LE;
    double count = NdArray.countElements(dict.shape());
    SizeLimits.checkLimit(name, count, SizeLimits.MAX_IMAGES, "strings");
    SizeLimits.requireArray(name, count * dict.typeSize(), 4);
    var bytes = new byte[dict.typeSize() * (wide ? 4 : 1)];
    var data = new DataInputStream(in);
    List<String> texts = new ArrayList<>();
    while (texts.size() < count) {
      data.readFully(bytes);
      texts.add(new String(bytes, wide ? unicode : StandardCharsets.UTF_8).trim());
    }
    return new Variable.StringArray(name, texts);
  }
}
