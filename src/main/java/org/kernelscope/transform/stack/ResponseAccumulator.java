package org.kernelscope.transform.stack;

import org.kernelscope.numeric.BatchConvolution;
import org.kernelscope.numeric.Region;

/**
 * Reduces the responses of one batch, as {@link BatchConvolution} yields them, to a range of each
 * image's vector.
 */
public interface ResponseAccumulator {
  /** Adds a region's responses. Regions must arrive in row-major order. */
  void addRegion(Region region, float[] responses);

  /** Completes the vectors, once every region has been added, and multiplies them by a weight. */
  void finish(float weight);
}
