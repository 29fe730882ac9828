package org.kernelscope.model.kernels.tensor;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import org.kernelscope.data.format.ElementAccessor;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.data.source.SizeLimits;

/** The little-endian floating-point types of safetensors and ONNX, by their safetensors names. */
enum FloatEncoding {
  F16(2),
  BF16(2),
  F32(4),
  F64(8);

  private final int byteCount;

  FloatEncoding(int byteCount) {
    this.byteCount = byteCount;
  }

  static NdArray toArray(String name, List<Integer> shape, long count, ElementAccessor values) {
    int[] dimensions = shape.stream().mapToInt(Integer::intValue).toArray();
    if (NdArray.countElements(dimensions) != count) {
      throw ReadErrors.createError("%s is damaged: its data does not match its shape.", name);
    }
    return NdArray.rowMajor(name, dimensions, values);
  }

  /** Reads a row-major array from {@code length} bytes at {@code offset}. */
  NdArray read(String name, List<Integer> shape, Path file, long offset, long length) {
    try (var in = new RandomAccessFile(file.toFile(), "r")) {
      if (offset < 0 || length < 0 || length > in.length() - offset) {
        throw new EOFException();
      }
      SizeLimits.checkLimit(name, (double) length, SizeLimits.MAX_VALUES_PER_IMAGE, "bytes");
      SizeLimits.requireArray(name, (double) length, 1);
      var bytes = new byte[(int) length];
      in.seek(offset);
      in.readFully(bytes);
      return decode(name, shape, ByteBuffer.wrap(bytes));
    } catch (IOException e) {
      throw ReadErrors.wrapFailure(file.toString(), e);
    }
  }

  NdArray decode(String name, List<Integer> shape, ByteBuffer buffer) {
    ByteBuffer bytes = buffer.slice().order(ByteOrder.LITTLE_ENDIAN);
    return toArray(
        name,
        shape,
        bytes.remaining() / byteCount,
        index -> {
          int position = (int) index * byteCount;
          return switch (this) {
            case F16, BF16 -> decodeHalf(bytes.getShort(position));
            case F32 -> bytes.getFloat(position);
            case F64 -> bytes.getDouble(position);
          };
        });
  }

  float decodeHalf(short bits) {
    return this == BF16 ? Float.intBitsToFloat(bits << Short.SIZE) : Float.float16ToFloat(bits);
  }
}
