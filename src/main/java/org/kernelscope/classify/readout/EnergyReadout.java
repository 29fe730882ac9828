package org.kernelscope.classify.readout;

import static org.kernelscope.numeric.BatchConvolution.LANES;
import static org.kernelscope.numeric.matrix.VectorOps.FLOATS;

import jdk.incubator.vector.FloatVector;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.stack.ResponseAccumulator;

/**
 * One feature for each kernel: log(mean z² + {@link #EPSILON}) over the whole image. It keeps the
 * responses' strength, which the pooled read-out normalises away.
 */
public record EnergyReadout(Size2D imageSize, int mapCount) implements Readout {
  /** Bounds the logarithm of a flat image. The mean square over the training images is 1. */
  public static final float EPSILON = 0.001f;

  @Override
  public Size2D mapSize() {
    return Size2D.square(1);
  }

  @Override
  public Region getCellRegion(int row, int column) {
    return Region.covering(imageSize);
  }

  @Override
  public ResponseAccumulator createAccumulator(float[][] vectors, int offset) {
    double[] sums = new double[mapCount * LANES];
    float[] regionSums = new float[sums.length];
    return new ResponseAccumulator() {
      @Override
      public void addRegion(Region region, float[] responses) {
        for (int i = 0; i < sums.length; i += FLOATS.length()) {
          sumSquares(responses, i, (int) region.extent().area(), regionSums);
        }
        for (int i = 0; i < sums.length; i++) {
          sums[i] += regionSums[i];
        }
      }

      @Override
      public void finish(float weight) {
        for (int lane = 0; lane < vectors.length; lane++) {
          for (int k = 0; k < mapCount; k++) {
            vectors[lane][offset + k] =
                weight
                    * (float) StrictMath.log(sums[k * LANES + lane] / imageSize.area() + EPSILON);
          }
        }
      }
    };
  }

  private static void sumSquares(float[] responses, int index, int pixelCount, float[] sums) {
    FloatVector sum = FloatVector.zero(FLOATS);
    for (int pixel = 0; pixel < pixelCount; pixel++) {
      FloatVector z = FloatVector.fromArray(FLOATS, responses, pixel * sums.length + index);
      sum = sum.add(z.mul(z));
    }
    sum.intoArray(sums, index);
  }
}
