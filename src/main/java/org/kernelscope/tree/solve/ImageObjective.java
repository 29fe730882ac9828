package org.kernelscope.tree.solve;

import org.jspecify.annotations.Nullable;
import org.kernelscope.numeric.fourier.HalfSpectrum;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;

/** The paper's objective, ‖Σ x_f ∗ H_f − y‖², for codes of any density. */
final class ImageObjective extends BlockCoordinateObjective {
  private final HalfSpectrum image;
  private final HalfSpectrum residual;
  private final HalfSpectrum scratch;

  /**
   * Z for each edge: the sum of its subtree's codes, each convolved with the kernels below the
   * edge.
   */
  private final HalfSpectrum[] subtreeSpectra;

  /** A: the signal with which the current kernel is convolved. */
  private final HalfSpectrum edgeInput;

  ImageObjective(ConvolutionalTree shape, CodedImage codedImage) {
    super(shape, codedImage.image().extent());
    image = HalfSpectrum.of(codedImage.image());
    residual = new HalfSpectrum(grid);
    scratch = new HalfSpectrum(grid);
    edgeInput = new HalfSpectrum(grid);
    subtreeSpectra = new HalfSpectrum[shape.edgeCount()];
    for (int e = 0; e < subtreeSpectra.length; e++) {
      int leaf = shape.leaves().indexOf(e);
      subtreeSpectra[e] =
          leaf < 0 ? new HalfSpectrum(grid) : HalfSpectrum.of(codedImage.codes().toGrid(leaf));
    }
  }

  @Override
  void beginSweep(ConvolutionalTree tree) {
    synthesizeSubtree(tree, ConvolutionalTree.ROOT, scratch);
    residual.clear().add(tree.gain(), scratch).add(-1, image);
  }

  private void synthesizeSubtree(ConvolutionalTree tree, int node, HalfSpectrum sum) {
    for (int child : tree.children(node)) {
      synthesizeSubtree(tree, child, subtreeSpectra[child]);
      if (child == tree.children(node).getFirst()) {
        sum.setProduct(spectrum(child), subtreeSpectra[child]);
      } else {
        sum.addProduct(spectrum(child), subtreeSpectra[child]);
      }
    }
  }

  @Override
  void beginEdge(int edge, HalfSpectrum composition) {
    edgeInput.setProduct(composition, subtreeSpectra[edge]);
  }

  @Override
  HalfSpectrum gradientSpectrum() {
    return scratch.setCorrelation(residual, edgeInput);
  }

  @Override
  HalfSpectrum powerSpectrum() {
    return scratch.setCorrelation(edgeInput, edgeInput);
  }

  @Override
  void endEdge(boolean leaf, @Nullable HalfSpectrum difference) {
    if (difference != null) {
      residual.addProduct(edgeInput, difference);
    }
  }

  @Override
  double cost() {
    return residual.energy();
  }
}
