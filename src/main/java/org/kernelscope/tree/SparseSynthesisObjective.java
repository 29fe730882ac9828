package org.kernelscope.tree;

import java.util.Arrays;
import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.DoubleArrayOps;
import org.kernelscope.numeric.stencil.PaddedImage;
import org.kernelscope.numeric.stencil.Patch;

/**
 * The cost Σ ‖Dx − y‖² + Σ_f w_f ‖H_f‖ and its exact gradient, for sparse codes. Atoms are composed
 * on their own support and added at the spikes, so the work is proportional to the spike count and
 * almost independent of the image size. Not thread-safe.
 */
public final class SparseSynthesisObjective {
  /** A scattered pixel is about this many times cheaper than an edge's pixel in a Fourier sweep. */
  private static final double SCATTER_SPEEDUP = 12;

  private final List<CodedImage> codedImages;
  private final double[] penaltyWeights;
  private final AtomComposer composer;
  private final PaddedImage paddedImage;
  private final double[][] negatedImages;
  private final double[] residual;

  /** By image and leaf, the spikes' indices in the padded image. */
  private final int[][][] spikeIndices;

  /** The images must have one size. */
  public SparseSynthesisObjective(
      AtomComposer composer, List<CodedImage> codedImages, double[] penaltyWeights) {
    this.composer = composer;
    this.codedImages = codedImages;
    this.penaltyWeights = penaltyWeights.clone();
    Size2D grid = codedImages.getFirst().image().extent();
    paddedImage = new PaddedImage(grid, composer.getShape().supportRadius());
    residual = new double[(int) grid.area()];
    negatedImages = new double[codedImages.size()][];
    Arrays.setAll(negatedImages, s -> codedImages.get(s).image().times(-1).toArray());
    spikeIndices = new int[codedImages.size()][penaltyWeights.length][];
    for (int s = 0; s < spikeIndices.length; s++) {
      int[][] pixels = codedImages.get(s).codes().pixels;
      Arrays.setAll(spikeIndices[s], f -> paddedImage.toPaddedIndices(pixels[f]));
    }
  }

  /** Whether adding atoms at the spikes is cheaper than one convolution of the image per edge. */
  public static boolean isSparse(SparseCodes codes, ConvolutionalTree shape) {
    return codes.nonZeroCount() * shape.supportRadius().box().area()
        < SCATTER_SPEEDUP * shape.edgeCount() * codes.grid().area();
  }

  /** Returns the cost at {@code weights}, and fills in its gradient. */
  public double evaluate(double[] weights, double[] gradient) {
    composer.compose(weights);
    double cost = 0;
    for (int f = 0; f < penaltyWeights.length; f++) {
      Patch atom = composer.getAtomPatch(f);
      double norm = penaltyWeights[f] == 0 ? 1 : Math.sqrt(atom.computeEnergy());
      atom.setGradient(penaltyWeights[f] / norm);
      cost += penaltyWeights[f] * norm;
    }
    for (int s = 0; s < codedImages.size(); s++) {
      updateResidual(s);
      cost += DoubleArrayOps.dot(residual, residual);
      paddedImage.copyFrom(residual);
      for (int f = 0; f < penaltyWeights.length; f++) {
        paddedImage.gather(
            composer.getAtomPatch(f),
            spikeIndices[s][f],
            DoubleArrayOps.scaled(2, codedImages.get(s).codes().values[f]));
      }
    }
    composer.backpropagate(gradient);
    return cost;
  }

  /** Returns Dx − y for one image and the composer's current atoms, in a reused array. */
  double[] updateResidual(int imageIndex) {
    double[][] values = codedImages.get(imageIndex).codes().values;
    paddedImage.clear();
    for (int f = 0; f < values.length; f++) {
      paddedImage.scatter(composer.getAtomPatch(f), spikeIndices[imageIndex][f], values[f]);
    }
    System.arraycopy(negatedImages[imageIndex], 0, residual, 0, residual.length);
    paddedImage.addTo(residual);
    return residual;
  }
}
