package org.kernelscope.experiment.tree;

import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.experiment.tree.inputs.CropSampler;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseCodes;
import org.kernelscope.tree.solve.FistaSparseCoder;

/**
 * Reconstructs whole images with a learned dictionary: each image's Gaussian blur plus the sparse
 * approximation of the rest. Images are coded in overlapping tiles, so the codes' memory does not
 * depend on the image size.
 *
 * @param scale the divisor of the crops from which {@code tree} was learned
 * @param lambda the weight of the sparsity term
 */
public record ImageReconstructor(ConvolutionalTree tree, double scale, double lambda) {
  private static final int FISTA_STEPS = 100;
  private static final int MAX_TILE_SIZE = 256;

  /** Exceeds the radius of the blur, and that of the preset dictionary's atoms. */
  private static final int MARGIN = 24;

  /** Returns the first {@code count} images, in grey and in their own units. */
  public ImageStack reconstruct(ImageStack images, int count, ExecutionContext context) {
    int rowCount = Math.ceilDiv(images.height(), MAX_TILE_SIZE);
    int columnCount = Math.ceilDiv(images.width(), MAX_TILE_SIZE);
    var core =
        new Size2D(
            Math.ceilDiv(images.height(), rowCount), Math.ceilDiv(images.width(), columnCount));
    float[][] estimates = new float[count][(int) images.extent().area()];
    int tilesPerImage = rowCount * columnCount;
    context
        .workers()
        .forEach(
            count * tilesPerImage,
            context.cancellation(),
            task -> {
              int imageIndex = task / tilesPerImage;
              var corner =
                  new Offset(
                      task % tilesPerImage / columnCount * core.height(),
                      task % columnCount * core.width());
              float[] tile =
                  reconstructTile(extractTile(images, imageIndex, corner, core), context)
                      .cropped(core)
                      .toFloats();
              for (int r = 0; r < Math.min(core.height(), images.height() - corner.row()); r++) {
                System.arraycopy(
                    tile,
                    r * core.width(),
                    estimates[imageIndex],
                    corner.toIndex(images.width()) + r * images.width(),
                    Math.min(core.width(), images.width() - corner.column()));
              }
            });
    return ImageStack.wrap(images.extent(), 1, estimates);
  }

  /**
   * Returns {@code core} at {@code corner}, with a margin that is mirrored at the image's borders.
   * An axis with one tile has no margin: it is periodic, as a training crop is.
   */
  private static CenteredGrid extractTile(
      ImageStack images, int imageIndex, Offset corner, Size2D core) {
    var extent =
        new Size2D(
            core.height() + (core.height() < images.height() ? 2 * MARGIN : 0),
            core.width() + (core.width() < images.width() ? 2 * MARGIN : 0));
    return CenteredGrid.of(
        extent,
        (r, c) ->
            CropSampler.getGrayValue(
                images,
                imageIndex,
                mirrorIndex(corner.row() + core.height() / 2 + r, images.height()),
                mirrorIndex(corner.column() + core.width() / 2 + c, images.width())));
  }

  private static int mirrorIndex(int index, int length) {
    int periodic = Math.floorMod(index, 2 * length);
    return Math.min(periodic, 2 * length - 1 - periodic);
  }

  private CenteredGrid reconstructTile(CenteredGrid tile, ExecutionContext context) {
    CenteredGrid detail = CropSampler.highPass(tile.times(1 / scale));
    var zeroCodes = new CodedImage(detail, new SparseCodes(tile.extent(), tree.leaves().size()));
    CenteredGrid estimate =
        new FistaSparseCoder(tree, tile.extent(), lambda, context.workers())
            .updateCodes(tree, List.of(zeroCodes), FISTA_STEPS, context.cancellation())
            .getFirst()
            .reconstruct(tree);
    return tile.plus(scale, estimate.plus(-1, detail));
  }
}
