package org.kernelscope.tree;

import java.util.List;
import org.kernelscope.numeric.stencil.CenteredGrid;

/** A periodic image y, and the codes x from which a tree should build it. */
public record CodedImage(CenteredGrid image, SparseCodes codes) {
  /** Dx. */
  public CenteredGrid reconstruct(ConvolutionalTree tree) {
    if (SparseSynthesisObjective.isSparse(codes, tree)) {
      var objective =
          new SparseSynthesisObjective(
              new AtomComposer(tree), List.of(this), new double[codes.leafCount()]);
      return CenteredGrid.wrap(image.extent(), objective.updateResidual(0)).plus(1, image);
    }
    float[] estimate = new float[(int) image.extent().area()];
    new TreeTransform(tree, image.extent()).synthesize(codes.toFloats(), estimate);
    return CenteredGrid.of(image.extent(), estimate);
  }
}
