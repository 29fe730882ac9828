package org.kernelscope.numeric;

import static org.kernelscope.numeric.ImageBlock.LANES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.Size2D;

/**
 * The matrix S, with one row per pixel, such that S t is the same-size convolution of every image
 * with the kernel t. S is never stored: blocks of padded images are packed on demand.
 *
 * <p>Images are divided by their standard deviation. They are packed with the mean subtracted,
 * because a large offset would cancel in float sums; the products add its term back in double.
 */
public final class PatchMatrix {
  /** Larger matrices cache their blocks only after {@link #enableCache}. */
  private static final long MAX_DEFAULT_CACHE_BYTES = 64L << 20;

  private static final ThreadLocal<float[]> THREAD_BUFFER =
      ThreadLocal.withInitial(() -> new float[0]);

  private final ImageStack images;
  private final ImageStatistics statistics;
  private final Size2D kernelSize;
  private final Padding padding;
  private final List<ImageBlock> blocks;
  private final List<AtomicReference<float @Nullable []>> cache;
  private final long pixelCount;
  private volatile boolean cacheEnabled;

  /**
   * The rows for one region of every image. Padding begins at the image's edge, not the region's.
   */
  public PatchMatrix(
      ImageStack images,
      Region region,
      ImageStatistics statistics,
      Size2D kernelSize,
      Padding padding) {
    this(images, ImageBlock.partition(images, region, kernelSize), statistics, kernelSize, padding);
    cacheEnabled = cacheByteCount() <= MAX_DEFAULT_CACHE_BYTES;
  }

  /** The rows for the given blocks, without a cache. */
  PatchMatrix(
      ImageStack images,
      List<ImageBlock> blocks,
      ImageStatistics statistics,
      Size2D kernelSize,
      Padding padding) {
    this.images = images;
    this.statistics = statistics;
    this.kernelSize = kernelSize;
    this.padding = padding;
    this.blocks = blocks;
    cache = new ArrayList<>(blocks.size());
    long total = 0;
    for (ImageBlock block : blocks) {
      cache.add(new AtomicReference<>());
      total += block.pixelCount();
    }
    pixelCount = total;
  }

  /** A fixed pseudo-random sample of whole blocks, with about {@code rowCount} rows. */
  public PatchMatrix sample(long rowCount) {
    int blockCount =
        Math.clamp(Math.ceilDiv(rowCount * blocks.size(), pixelCount), 1, blocks.size());
    return new PatchMatrix(images, blocks.subList(0, blockCount), statistics, kernelSize, padding);
  }

  /**
   * At most {@code rowCount} rows in a fixed pseudo-random order, from which batches are sliced.
   */
  public PatchMatrix createPool(int rowCount) {
    var pool =
        new PatchMatrix(
            images,
            ImageBlock.sample(images, kernelSize, rowCount),
            statistics,
            kernelSize,
            padding);
    pool.cacheEnabled = pool.cacheByteCount() <= MAX_DEFAULT_CACHE_BYTES;
    return pool;
  }

  /**
   * A view of consecutive rows of a {@link #createPool pool}, which wraps around at its end. Both
   * bounds are rounded down to whole blocks, so adjacent ranges neither overlap nor leave a gap.
   */
  public PatchMatrix slice(long fromRow, long toRow) {
    long rowsPerBlock = blocks.getFirst().pixelCount();
    int first = (int) (fromRow / rowsPerBlock % blocks.size());
    int blockCount = Math.clamp(toRow / rowsPerBlock - fromRow / rowsPerBlock, 1, blocks.size());
    List<ImageBlock> selected = new ArrayList<>(blockCount);
    for (int i = 0; i < blockCount; i++) {
      selected.add(blocks.get((first + i) % blocks.size()));
    }
    var slice = new PatchMatrix(images, selected, statistics, kernelSize, padding);
    for (int i = 0; i < blockCount; i++) {
      slice.cache.set(i, cache.get((first + i) % blocks.size()));
    }
    slice.cacheEnabled = cacheEnabled;
    return slice;
  }

  /** Keeps every packed block from now on, for a solver that makes many passes. */
  public void enableCache() {
    cacheEnabled = true;
  }

  /** The number of rows, n. */
  public long pixelCount() {
    return pixelCount;
  }

  /** The number of columns. */
  public int tapCount() {
    return (int) kernelSize.area() * images.channels();
  }

  public Size2D kernelSize() {
    return kernelSize;
  }

  public Padding padding() {
    return padding;
  }

  /** The size of a full cache. */
  public long cacheByteCount() {
    long length = 0;
    for (ImageBlock block : blocks) {
      length += block.layout().length;
    }
    return Float.BYTES * length;
  }

  /** The offset that is subtracted from every packed value. */
  double offset() {
    return statistics.mean() / statistics.standardDeviation();
  }

  List<ImageBlock> blocks() {
    return blocks;
  }

  /** The number of consecutive blocks that hold about this many pixels in each lane. */
  int countBlocksFor(int pixelsPerLane) {
    return Math.ceilDiv(pixelsPerLane, blocks.getFirst().layout().pixelOffsets.length);
  }

  /**
   * A block's padded values, with zeros in the lanes without a cell. The array may be longer than
   * the block, and is valid until this thread's next call.
   */
  float[] getValues(int blockIndex) {
    float[] values = cache.get(blockIndex).get();
    if (values != null) {
      return values;
    }
    ImageBlock block = blocks.get(blockIndex);
    int length = block.layout().length;
    if (cacheEnabled) {
      values = pack(block, new float[length]);
      cache.get(blockIndex).set(values);
      return values;
    }
    if (THREAD_BUFFER.get().length < length) {
      THREAD_BUFFER.set(new float[length]);
    } else if (block.cells().size() < LANES) {
      Arrays.fill(THREAD_BUFFER.get(), 0, length, 0);
    }
    return pack(block, THREAD_BUFFER.get());
  }

  /** Fills a row in every lane before the next row, so that the strided stores stay in L1. */
  private float[] pack(ImageBlock block, float[] values) {
    ImageBlock.BlockLayout layout = block.layout();
    List<ImageBlock.Cell> cells = block.cells();
    for (int first = 0; first < cells.size(); first += LANES) {
      packCells(
          cells.subList(first, Math.min(cells.size(), first + LANES)),
          layout,
          values,
          first / LANES * layout.cellStride);
    }
    return values;
  }

  private void packCells(
      List<ImageBlock.Cell> cells, ImageBlock.BlockLayout layout, float[] values, int offset) {
    int[][] columns = new int[cells.size()][];
    for (int lane = 0; lane < columns.length; lane++) {
      int left = cells.get(lane).left();
      columns[lane] =
          lane > 0 && left == cells.get(lane - 1).left()
              ? columns[lane - 1]
              : listSourceColumns(left, layout.padded.width());
    }
    for (int y = 0; y < layout.padded.height(); y++) {
      for (int lane = 0; lane < columns.length; lane++) {
        ImageBlock.Cell cell = cells.get(lane);
        packRow(
            images.values(cell.image()),
            padding.getSourceIndex(cell.top() + y - kernelSize.height() / 2, images.height()),
            columns[lane],
            values,
            offset + y * layout.rowStride + lane);
      }
    }
  }

  /** For each value of a padded cell's row, its index in the image's row, or a negative number. */
  private int[] listSourceColumns(int left, int paddedWidth) {
    int channels = images.channels();
    int[] columns = new int[paddedWidth * channels];
    for (int x = 0; x < paddedWidth; x++) {
      int column = padding.getSourceIndex(left + x - kernelSize.width() / 2, images.width());
      for (int channel = 0; channel < channels; channel++) {
        columns[x * channels + channel] = column * channels + channel;
      }
    }
    return columns;
  }

  private void packRow(float[] image, int row, int[] columns, float[] values, int targetIndex) {
    double mean = statistics.mean();
    double inverseScale = 1 / statistics.standardDeviation();
    int rowStart = row * images.width() * images.channels();
    for (int i = 0; i < columns.length; i++) {
      float value = row == Padding.OUTSIDE || columns[i] < 0 ? 0 : image[rowStart + columns[i]];
      values[targetIndex + i * LANES] = (float) ((value - mean) * inverseScale);
    }
  }
}
