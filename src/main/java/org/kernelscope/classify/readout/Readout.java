package org.kernelscope.classify.readout;

import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.stack.ResponseAccumulator;

/**
 * Maps a layer's responses to a feature vector per image, in (row, column, map) order. Map m of a
 * bank of M kernels belongs to kernel m mod M, and holds negative responses if m ≥ M.
 */
public sealed interface Readout permits ThresholdReadout, PooledReadout, EnergyReadout {
  /** Returns the number of cells along each axis. */
  Size2D mapSize();

  int mapCount();

  /** Returns the region of the layer's responses that a cell covers. */
  Region getCellRegion(int row, int column);

  /**
   * Creates the consumer of one batch, which fills each of {@code vectors} from {@code offset} on.
   */
  ResponseAccumulator createAccumulator(float[][] vectors, int offset);

  /** Returns the length of a feature vector. */
  default long featureCount() {
    return mapSize().area() * mapCount();
  }
}
