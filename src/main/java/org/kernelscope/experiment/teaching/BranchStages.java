package org.kernelscope.experiment.teaching;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.transform.KernelSpectra;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseKernel;

/**
 * The stages of one path through a tree. Index 0 of each stack is the root's impulse, and each
 * later index is an edge. All stages are cropped to the same window.
 *
 * @param compositions the partial convolutions, each normalised to a maximum magnitude of 1
 * @param sizes the support size of each composition
 */
public record BranchStages(
    ImageStack kernels, ImageStack compositions, ImageStack spectra, List<Size2D> sizes) {
  /** Computes the stages from the root to the child of {@code edge}, on a periodic {@code grid}. */
  public static BranchStages of(ConvolutionalTree tree, int edge, Size2D grid, Size2D window) {
    var composer = new AtomComposer(tree);
    Size2D supportSize = tree.supportRadius(edge).window(grid);
    CenteredGrid impulse =
        CenteredGrid.of(supportSize, (row, column) -> row == 0 && column == 0 ? 1 : 0);
    List<CenteredGrid> kernels = new ArrayList<>(List.of(impulse));
    List<CenteredGrid> stages = new ArrayList<>(List.of(impulse));
    List<Size2D> sizes = new ArrayList<>(List.of(Size2D.square(1)));
    for (int pathEdge : tree.path(edge)) {
      SparseKernel kernel = tree.kernel(pathEdge);
      double[] weights = kernel.weights();
      Map<Offset, Double> taps = new HashMap<>();
      IntStream.range(0, weights.length)
          .forEach(t -> taps.put(kernel.support().get(t), weights[t]));
      kernels.add(
          CenteredGrid.of(
              supportSize, (row, column) -> taps.getOrDefault(new Offset(row, column), 0.0)));
      CenteredGrid stage = composer.getComposition(pathEdge).wrapped(supportSize);
      stages.add(stage.maxAbs() > 0 ? stage.times(1 / stage.maxAbs()) : stage);
      sizes.add(tree.supportRadius(pathEdge).window(grid));
    }
    return new BranchStages(
        cropAll(kernels, window),
        cropAll(stages, window),
        KernelSpectra.of(CenteredGrid.toImageStack(stages)),
        sizes);
  }

  public int edgeCount() {
    return sizes.size() - 1;
  }

  /** Interpolates linearly between the two images adjacent to the fractional {@code index}. */
  public static ImageStack interpolate(ImageStack stages, double index) {
    float[] blend = stages.copyImage((int) index);
    float[] next = stages.copyImage((int) Math.ceil(index));
    for (int i = 0; i < blend.length; i++) {
      blend[i] += (float) (index % 1) * (next[i] - blend[i]);
    }
    return ImageStack.wrap(stages.extent(), 1, blend);
  }

  private static ImageStack cropAll(List<CenteredGrid> planes, Size2D window) {
    return CenteredGrid.toImageStack(planes.stream().map(plane -> plane.cropped(window)).toList());
  }
}
