package org.kernelscope.tree.solve;

import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseCodes;
import org.kernelscope.tree.TreeTransform;

/** Lowers ½ ‖Dx − y‖² + λ ‖x‖₁ over the codes by FISTA, on the fast transform. */
public final class FistaSparseCoder {
  private final Size2D grid;
  private final double lambda;
  private final AtomObjective frame;
  private final WorkerPool workers;

  /** Accepts any tree with the supports of {@code shape}. */
  public FistaSparseCoder(ConvolutionalTree shape, Size2D grid, double lambda, WorkerPool workers) {
    this.grid = grid;
    this.lambda = lambda;
    this.workers = workers;
    frame = new AtomObjective(shape, grid, List.of());
  }

  /** Runs {@code stepCount} FISTA steps from each image's current codes. */
  public List<CodedImage> updateCodes(
      ConvolutionalTree tree,
      List<CodedImage> codedImages,
      int stepCount,
      CancellationToken cancellation) {
    double stepSize = 1 / frame.computeFrameBound(tree);
    CodedImage[] updated = new CodedImage[codedImages.size()];
    int taskCount = Math.min(workers.getThreadCount(), codedImages.size());
    workers.forEach(
        taskCount,
        cancellation,
        task -> {
          var transform = new TreeTransform(tree, grid);
          for (int s = task; s < updated.length; s += taskCount) {
            updated[s] =
                updateCodes(transform, codedImages.get(s), stepSize, stepCount, cancellation);
          }
        });
    return List.of(updated);
  }

  private CodedImage updateCodes(
      TreeTransform transform,
      CodedImage codedImage,
      double stepSize,
      int stepCount,
      CancellationToken cancellation) {
    float[] image = codedImage.image().toFloats();
    float[] residual = new float[image.length];
    float[][] codes = codedImage.codes().toFloats();
    float[][] extrapolated = codedImage.codes().toFloats();
    float[][] gradients = new float[codes.length][image.length];
    double t = 1;
    for (int step = 0; step < stepCount; step++) {
      cancellation.throwIfCancelled();
      transform.synthesize(extrapolated, residual);
      computeScaledResidual(residual, image, (float) stepSize);
      transform.analyze(residual, gradients);
      double next = (1 + Math.sqrt(1 + 4 * t * t)) / 2;
      for (int f = 0; f < codes.length; f++) {
        softThreshold(
            codes[f],
            extrapolated[f],
            gradients[f],
            (float) (lambda * stepSize),
            (float) ((t - 1) / next));
      }
      t = next;
    }
    return new CodedImage(codedImage.image(), SparseCodes.of(grid, codes));
  }

  private static void computeScaledResidual(float[] estimate, float[] image, float stepSize) {
    for (int i = 0; i < image.length; i++) {
      estimate[i] = stepSize * (estimate[i] - image[i]);
    }
  }

  private static void softThreshold(
      float[] codes, float[] extrapolated, float[] gradients, float threshold, float momentum) {
    for (int i = 0; i < codes.length; i++) {
      float unthresholded = extrapolated[i] - gradients[i];
      float next = unthresholded - Math.max(-threshold, Math.min(threshold, unthresholded));
      extrapolated[i] = next + momentum * (next - codes[i]);
      codes[i] = next;
    }
  }
}
