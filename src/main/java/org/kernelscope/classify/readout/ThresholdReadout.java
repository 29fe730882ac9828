package org.kernelscope.classify.readout;

import static org.kernelscope.numeric.BatchConvolution.LANES;

import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.Region;
import org.kernelscope.numeric.Threshold;
import org.kernelscope.numeric.matrix.VectorOps;
import org.kernelscope.transform.stack.ResponseAccumulator;

/** The paper's read-out: max(0, z − β), with a map for each kernel and a cell for each pixel. */
public record ThresholdReadout(Size2D mapSize, int mapCount, float beta) implements Readout {
  @Override
  public Region getCellRegion(int row, int column) {
    return new Region(row, column, Size2D.square(1));
  }

  @Override
  public ResponseAccumulator createAccumulator(float[][] vectors, int offset) {
    return new ResponseAccumulator() {
      @Override
      public void addRegion(Region region, float[] responses) {
        for (int lane = 0; lane < vectors.length; lane++) {
          thresholdLane(region, responses, lane, vectors[lane], offset);
        }
      }

      @Override
      public void finish(float weight) {
        for (float[] vector : vectors) {
          VectorOps.scale(weight, vector, offset, offset + (int) featureCount());
        }
      }
    };
  }

  private void thresholdLane(
      Region region, float[] responses, int lane, float[] vector, int offset) {
    int rowLength = region.extent().width() * mapCount;
    for (int row = 0; row < region.extent().height(); row++) {
      int rowStart = offset + ((region.top() + row) * mapSize.width() + region.left()) * mapCount;
      for (int i = 0; i < rowLength; i++) {
        vector[rowStart + i] =
            Threshold.apply(responses[(row * rowLength + i) * LANES + lane], beta);
      }
    }
  }
}
