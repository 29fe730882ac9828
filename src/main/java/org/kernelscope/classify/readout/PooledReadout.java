package org.kernelscope.classify.readout;

import java.util.Optional;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.stack.Pooling;
import org.kernelscope.transform.stack.PoolingAxis;
import org.kernelscope.transform.stack.ResponseAccumulator;
import org.kernelscope.transform.stack.StackLayer;

/** A {@link Pooling} whose output is scaled to unit length, unless it is zero. */
public record PooledReadout(Pooling pooling) implements Readout {
  /** Added to the norms, so that noise in flat regions is not amplified to full contrast. */
  private static final float PIXEL_EPSILON = 0.01f;

  private static final float CELL_EPSILON = 0.001f;
  private static final float LATER_CELL_EPSILON = 0.1f;
  private static final double STRIDES_PER_SIDE = 16;

  /**
   * The first layer's read-out, which divides each pixel's responses by their norm, applies no
   * threshold, and divides each cell by its sum. An odd {@code cellSize} is rounded up.
   */
  public static PooledReadout ofFirstLayer(Size2D imageSize, int kernelCount, int cellSize) {
    return new PooledReadout(
        new Pooling(
            kernelCount,
            Optional.of(new Pooling.PixelNormalization(1, PIXEL_EPSILON)),
            0,
            createAxis(imageSize.height(), cellSize),
            createAxis(imageSize.width(), cellSize),
            Optional.of(CELL_EPSILON)));
  }

  /**
   * A later layer's read-out, which pools its codes and divides each cell by its sum. {@code
   * cellSize} is in its own pixels.
   */
  public static PooledReadout ofLaterLayer(StackLayer layer, int cellSize) {
    return new PooledReadout(
        layer.createPooling(
            createAxis(layer.inputSize().height(), cellSize),
            createAxis(layer.inputSize().width(), cellSize),
            Optional.of(LATER_CELL_EPSILON)));
  }

  /** Returns about an eighth of the image's shorter side, or of the signal's length. */
  public static int computeDefaultCellSize(Size2D imageSize) {
    int sideLength =
        imageSize.height() == 1
            ? imageSize.width()
            : Math.min(imageSize.height(), imageSize.width());
    return 2 * (int) Math.max(1, Math.rint(sideLength / STRIDES_PER_SIDE));
  }

  @Override
  public Size2D mapSize() {
    return pooling.outputSize();
  }

  @Override
  public int mapCount() {
    return pooling.mapCount();
  }

  @Override
  public Region getCellRegion(int row, int column) {
    return pooling.getInputRegion(new Region(row, column, Size2D.square(1)));
  }

  @Override
  public ResponseAccumulator createAccumulator(float[][] vectors, int offset) {
    return pooling.createAccumulator(vectors, offset, true);
  }

  private static PoolingAxis createAxis(int length, int cellSize) {
    return PoolingAxis.of(length, Math.ceilDiv(cellSize, 2));
  }
}
