package org.kernelscope.data.format;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.kernelscope.data.source.SizeLimits;
import org.openlca.npy.NpyDataType;

/**
 * Numbers kept as the bytes that a stream gave, in blocks. No block is allocated before its bytes
 * have come, whatever the header claimed, and each can be dropped once it has been converted.
 */
final class ByteBackedAccessor implements ElementAccessor {
  private static final int BLOCK_BITS = 14;
  private static final int BLOCK_LENGTH = 1 << BLOCK_BITS;
  private static final ByteBuffer RELEASED = ByteBuffer.allocate(0);

  private final NpyDataType type;
  private final ByteBuffer[] blocks;

  private ByteBackedAccessor(NpyDataType type, ByteBuffer[] blocks) {
    this.type = type;
    this.blocks = blocks;
  }

  static ByteBackedAccessor read(
      String name, InputStream in, int[] shape, NpyDataType type, ByteOrder order)
      throws IOException {
    SizeLimits.requireArray(name, NdArray.countElements(shape), Math.max(type.size(), Float.BYTES));
    long count = (long) NdArray.countElements(shape);
    var blocks = new ByteBuffer[(int) Math.ceilDiv(count, BLOCK_LENGTH)];
    var data = new DataInputStream(in);
    for (int i = 0; i < blocks.length; i++) {
      var bytes =
          new byte[(int) Math.min(BLOCK_LENGTH, count - (long) i * BLOCK_LENGTH) * type.size()];
      data.readFully(bytes);
      blocks[i] = ByteBuffer.wrap(bytes).order(order);
    }
    return new ByteBackedAccessor(type, blocks);
  }

  @Override
  public double get(long index) {
    return decode(type, blocks[(int) (index >> BLOCK_BITS)], (int) index & (BLOCK_LENGTH - 1));
  }

  /** Returns element {@code i} of {@code block}. */
  static double decode(NpyDataType type, ByteBuffer block, int i) {
    return switch (type) {
      case bool, u1 -> Byte.toUnsignedInt(block.get(i));
      case i1 -> block.get(i);
      case i2 -> block.getShort(2 * i);
      case u2 -> block.getChar(2 * i);
      case i4 -> block.getInt(4 * i);
      case u4 -> (double) Integer.toUnsignedLong(block.getInt(4 * i));
      case i8 -> (double) block.getLong(8 * i);
      case u8 -> (block.getLong(8 * i) >>> 1) * 2.0 + (block.getLong(8 * i) & 1);
      case f2 -> Float.float16ToFloat(block.getShort(2 * i));
      case f4 -> block.getFloat(4 * i);
      case f8 -> block.getDouble(8 * i);
      case S, U -> throw new IllegalStateException("Strings are not numbers");
    };
  }

  @Override
  public void copyTo(long start, float[] target) {
    if (type != NpyDataType.u1) {
      ElementAccessor.super.copyTo(start, target);
      return;
    }
    int copied = 0;
    while (copied < target.length) {
      byte[] bytes = blocks[(int) ((start + copied) >> BLOCK_BITS)].array();
      int offset = (int) (start + copied) & (BLOCK_LENGTH - 1);
      int length = Math.min(target.length - copied, BLOCK_LENGTH - offset);
      copyBytes(bytes, offset, target, copied, length);
      copied += length;
    }
  }

  /** Converts unsigned bytes to floats. */
  static void copyBytes(byte[] bytes, int offset, float[] target, int targetOffset, int length) {
    for (int i = 0; i < length; i++) {
      target[targetOffset + i] = Byte.toUnsignedInt(bytes[offset + i]);
    }
  }

  @Override
  public void release(long from, long to) {
    for (long block = Math.ceilDiv(from, BLOCK_LENGTH); block < to / BLOCK_LENGTH; block++) {
      blocks[(int) block] = RELEASED;
    }
  }
}
