package org.kernelscope.numeric;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;

/**
 * Cells of equal size, interleaved over {@link #LANES} vector lanes. A cell is a small image or a
 * region of a large one. Every load is then contiguous for any kernel size, and no lane is wasted
 * at the end of a row. A block has at most one cell per lane, unless it is a full block of a
 * sample.
 */
record ImageBlock(BlockLayout layout, List<Cell> cells) {
  /**
   * The number of floats in the widest vector. Narrower processors iterate over a block several
   * times, so results are bit-identical on all of them.
   */
  static final int LANES = 16;

  private static final int MIN_CELL_AREA = 256;
  private static final int MAX_CELL_AREA = 2048;

  /** A small stack is split into smaller cells, to give about this many blocks for the threads. */
  private static final int TARGET_BLOCK_COUNT = 16;

  private static final int MAX_SAMPLE_CELL_SIZE = 4;
  private static final int SAMPLE_PIXELS_PER_LANE = 64;

  /** Where a cell starts. */
  record Cell(int image, int top, int left) {}

  /**
   * Offsets into a block's padded values, whose order is (row, column, channel, lane). The value
   * under a tap at a pixel is at the sum of their two offsets.
   */
  static final class BlockLayout {
    final Size2D cell;
    final Size2D padded;

    /** The distance to the same lane of the next pixel, and of the next row. */
    final int columnStride;

    final int rowStride;
    final int cellStride;
    final int length;
    final int[] pixelOffsets;

    /** In (row, column, channel) order, flipped for convolution. */
    final int[] tapOffsets;

    BlockLayout(Size2D cell, Size2D kernelSize, int channels) {
      this(cell, kernelSize, channels, 1);
    }

    /** Each lane holds {@code depth} padded cells, one after another. */
    BlockLayout(Size2D cell, Size2D kernelSize, int channels, int depth) {
      this.cell = cell;
      padded =
          new Size2D(
              cell.height() + kernelSize.height() - 1, cell.width() + kernelSize.width() - 1);
      columnStride = channels * LANES;
      rowStride = padded.width() * columnStride;
      int area = (int) cell.area();
      cellStride = padded.height() * rowStride;
      length = depth * cellStride;
      pixelOffsets = new int[depth * area];
      for (int i = 0; i < pixelOffsets.length; i++) {
        pixelOffsets[i] = i / area * cellStride + offset(i % area, cell.width());
      }
      tapOffsets = new int[(int) kernelSize.area() * channels];
      for (int t = 0; t < tapOffsets.length; t++) {
        int flipped = (tapOffsets.length - 1 - t) / channels;
        tapOffsets[t] = offset(flipped, kernelSize.width()) + t % channels * LANES;
      }
    }

    private int offset(int index, int width) {
      return index / width * rowStride + index % width * columnStride;
    }
  }

  long pixelCount() {
    return layout.cell.area() * cells.size();
  }

  /** Partitions the same region of every image into blocks, in a fixed pseudo-random order. */
  static List<ImageBlock> partition(ImageStack images, Region region, Size2D kernelSize) {
    int height = region.extent().height();
    int width = region.extent().width();
    long pixelCount = region.extent().area() * images.count();
    int area = Math.clamp(pixelCount / (LANES * TARGET_BLOCK_COUNT), MIN_CELL_AREA, MAX_CELL_AREA);
    int columnCount = Math.ceilDiv(width, Math.max((int) Math.sqrt(2.0 * area), area / height));
    int rowCount = Math.ceilDiv(height, area / Math.ceilDiv(width, columnCount));
    var random = new Random(0);
    List<ImageBlock> blocks = new ArrayList<>();
    for (Partition rows : Partition.splitEvenly(region.top(), height, rowCount)) {
      for (Partition columns : Partition.splitEvenly(region.left(), width, columnCount)) {
        List<Cell> cells = new ArrayList<>();
        for (int image = 0; image < images.count(); image++) {
          for (int top : rows.starts()) {
            for (int left : columns.starts()) {
              cells.add(new Cell(image, top, left));
            }
          }
        }
        Collections.shuffle(cells, random);
        var layout =
            new BlockLayout(new Size2D(rows.size(), columns.size()), kernelSize, images.channels());
        for (int first = 0; first < cells.size(); first += LANES) {
          blocks.add(
              new ImageBlock(layout, cells.subList(first, Math.min(cells.size(), first + LANES))));
        }
      }
    }
    Collections.shuffle(blocks, random);
    return blocks;
  }

  /**
   * Samples about {@code pixelCount} pixels without replacement, as small cells in a fixed
   * pseudo-random order. The cells tile the image exactly, so every pixel is equally likely. The
   * patches of a cell overlap, which saves most of the memory and the copying of separate patches.
   */
  static List<ImageBlock> sample(ImageStack images, Size2D kernelSize, int pixelCount) {
    var cell =
        new Size2D(
            findLargestDivisor(images.height(), MAX_SAMPLE_CELL_SIZE),
            findLargestDivisor(
                images.width(),
                MAX_SAMPLE_CELL_SIZE * (images.isOneDimensional() ? MAX_SAMPLE_CELL_SIZE : 1)));
    int depth = SAMPLE_PIXELS_PER_LANE / (int) cell.area();
    int columnCount = images.width() / cell.width();
    long cellsPerImage = images.extent().area() / cell.area();
    long population = cellsPerImage * images.count();
    int cellsPerBlock = depth * LANES;
    int blockCount = (int) (Math.min(population, pixelCount / cell.area()) / cellsPerBlock);
    int cellCount = blockCount * cellsPerBlock;
    var random = new Random(0);
    List<Cell> cells = new ArrayList<>(cellCount);
    for (int i = 0; i < cellCount; i++) {
      // One cell from each stratum, which spreads the sample evenly over the images.
      long index = random.nextLong(i * population / cellCount, (i + 1) * population / cellCount);
      int position = (int) (index % cellsPerImage);
      cells.add(
          new Cell(
              (int) (index / cellsPerImage),
              position / columnCount * cell.height(),
              position % columnCount * cell.width()));
    }
    Collections.shuffle(cells, random);
    var layout = new BlockLayout(cell, kernelSize, images.channels(), depth);
    return IntStream.range(0, blockCount)
        .mapToObj(
            b -> new ImageBlock(layout, cells.subList(b * cellsPerBlock, (b + 1) * cellsPerBlock)))
        .toList();
  }

  private static int findLargestDivisor(int value, int max) {
    return value % max == 0 ? max : findLargestDivisor(value, max - 1);
  }

  /** Intervals of equal size along an axis. */
  private record Partition(int size, List<Integer> starts) {
    /** Two sizes that differ by one cover any length, so no loop needs a mask. */
    static List<Partition> splitEvenly(int start, int length, int partCount) {
      int size = length / partCount;
      int remainder = length % partCount;
      return List.of(
          of(start, size + 1, remainder),
          of(start + remainder * (size + 1), size, partCount - remainder));
    }

    private static Partition of(int start, int size, int count) {
      return new Partition(
          size, IntStream.range(0, count).mapToObj(i -> start + i * size).toList());
    }
  }
}
