package org.kernelscope.data.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.kernelscope.data.source.ByteSource;
import org.openlca.npy.NpyDataType;

/** Numbers in a file, with a cache of a fixed size. It is thread-safe. */
final class FileBackedAccessor implements ElementAccessor {
  /** An array of up to this many values stays in memory. */
  static final int MAX_VALUES_IN_MEMORY = 1 << 20;

  private static final int BLOCK_LENGTH = 512;
  private static final int IMAGES_PER_WINDOW = 16;
  private static final int MAX_WINDOW_LENGTH = 1 << 16;

  /** A prime, so that blocks at a regular stride have different slots. */
  private static final int SLOT_COUNT = 4093;

  private final ByteSource source;
  private final long position;
  private final long length;
  private final NpyDataType type;
  private final ByteOrder order;

  /** Not synchronised: a block is immutable, and a lost update only repeats a read. */
  private final @Nullable Block[] cache = new Block[SLOT_COUNT];

  /** The values that {@link #copyTo} read ahead, with the index of the first. */
  @SuppressWarnings("ThreadLocalUsage") // The window belongs to this array.
  private final ThreadLocal<@Nullable Block> lastWindow = new ThreadLocal<>();

  private record Block(long index, ByteBuffer bytes) {}

  FileBackedAccessor(
      ByteSource source, long position, long length, NpyDataType type, ByteOrder order) {
    this.source = source;
    this.position = position;
    this.length = length;
    this.type = type;
    this.order = order;
  }

  @Override
  public double get(long index) {
    long blockIndex = index / BLOCK_LENGTH;
    int slot = (int) (blockIndex % SLOT_COUNT);
    Block block = cache[slot];
    if (block == null || block.index != blockIndex) {
      long start = blockIndex * BLOCK_LENGTH;
      block = new Block(blockIndex, read(start, (int) Math.min(BLOCK_LENGTH, length - start)));
      cache[slot] = block;
    }
    return ByteBackedAccessor.decode(type, block.bytes, (int) (index % BLOCK_LENGTH));
  }

  @Override
  public void copyTo(long start, float[] target) {
    Block window = lastWindow.get();
    if (window == null
        || start < window.index
        || (start + target.length - window.index) * type.size() > window.bytes.limit()) {
      long windowLength =
          (long) target.length
              * Math.clamp(MAX_WINDOW_LENGTH / target.length, 1, IMAGES_PER_WINDOW);
      window = new Block(start, read(start, (int) Math.min(windowLength, length - start)));
      lastWindow.set(window);
    }
    int offset = (int) (start - window.index);
    switch (type) {
      case f4 -> window.bytes.asFloatBuffer().get(offset, target);
      case u1 -> {
        var bytes = new byte[target.length];
        window.bytes.get(offset, bytes);
        ByteBackedAccessor.copyBytes(bytes, 0, target, 0, target.length);
      }
      default -> {
        for (int i = 0; i < target.length; i++) {
          target[i] = (float) ByteBackedAccessor.decode(type, window.bytes, offset + i);
        }
      }
    }
  }

  private ByteBuffer read(long start, int count) {
    return source
        .read(position + start * type.size(), Math.multiplyExact(count, type.size()))
        .order(order);
  }
}
