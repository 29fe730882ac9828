package org.kernelscope.tree;

import java.util.Arrays;
import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.numeric.stencil.PeriodicLayout;
import org.kernelscope.numeric.stencil.Stencil;

/**
 * The fast transform D and its adjoint on a periodic grid: one sparse convolution per edge, in
 * single precision. Images and codes are row-major. Not thread-safe.
 */
public final class TreeTransform {
  private final ConvolutionalTree tree;
  private final PeriodicLayout layout;
  private final Stencil[] convolutions;
  private final Stencil[] correlations;
  private final int[] atomOfEdge;

  /** One for each level: going depth first keeps the work in the processor's cache. */
  private final float[][] buffers;

  public TreeTransform(ConvolutionalTree tree, Size2D grid) {
    this.tree = tree;
    layout = new PeriodicLayout(grid, tree.maxKernelRadius());
    convolutions = new Stencil[tree.edgeCount()];
    correlations = new Stencil[tree.edgeCount()];
    atomOfEdge = new int[tree.edgeCount()];
    for (int e = 0; e < tree.edgeCount(); e++) {
      List<Offset> support = tree.kernel(e).support();
      double[] weights =
          tree.kernel(e)
              .times(tree.parent(e) == ConvolutionalTree.ROOT ? tree.gain() : 1)
              .weights();
      convolutions[e] =
          new Stencil(layout, support.stream().map(Offset::negated).toList(), weights);
      correlations[e] = new Stencil(layout, support, weights);
      atomOfEdge[e] = tree.leaves().indexOf(e);
    }
    buffers = new float[tree.depth() + 1][];
    Arrays.setAll(buffers, _ -> layout.allocateBuffer());
  }

  /** Sets the image to Dx, from one map of codes for each leaf. */
  public void synthesize(float[][] codes, float[] image) {
    synthesizeSubtree(ConvolutionalTree.ROOT, 0, codes);
    layout.read(buffers[0], image);
  }

  /** Sets one map for each leaf to Dᵀy. */
  public void analyze(float[] image, float[][] responses) {
    layout.write(image, buffers[0]);
    analyzeSubtree(ConvolutionalTree.ROOT, 0, responses);
  }

  private void synthesizeSubtree(int node, int level, float[][] codes) {
    Arrays.fill(buffers[level], 0);
    float[] childBuffer = buffers[level + 1];
    for (int child : tree.children(node)) {
      if (tree.isLeaf(child)) {
        layout.write(codes[atomOfEdge[child]], childBuffer);
      } else {
        synthesizeSubtree(child, level + 1, codes);
        layout.updateHalo(childBuffer);
      }
      convolutions[child].apply(childBuffer, buffers[level]);
    }
  }

  private void analyzeSubtree(int node, int level, float[][] responses) {
    float[] childBuffer = buffers[level + 1];
    for (int child : tree.children(node)) {
      Arrays.fill(childBuffer, 0);
      correlations[child].apply(buffers[level], childBuffer);
      if (tree.isLeaf(child)) {
        layout.read(childBuffer, responses[atomOfEdge[child]]);
      } else {
        layout.updateHalo(childBuffer);
        analyzeSubtree(child, level + 1, responses);
      }
    }
  }
}
