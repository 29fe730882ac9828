package org.kernelscope.classify.baseline;

import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.RandomizedSvd;

/**
 * A sparsifying transform of centred images that is dense on their leading principal components and
 * a multiple of the identity on the residual. A full T-step would take an SVD as large as the image
 * in every iteration; this bounds that cost and still discards no part of the image.
 *
 * @param basis the components, as orthonormal rows
 * @param scale gives the training images a mean square of 1 per dimension of their span
 * @param residualGain 0 if the components span the training images
 */
public record SubspaceTransform(
    FloatMatrix basis, float scale, DenseTransform transform, float residualGain)
    implements SparseEncoder {
  private static final int ITERATION_COUNT = 20;

  public static SubspaceTransform fit(
      FloatMatrix images, int componentCount, double mu, double beta, ExecutionContext context) {
    FloatMatrix basis = RandomizedSvd.computeLeadingVectors(images, componentCount, context);
    if (basis.rowCount() == 0) {
      throw new InvalidInputException(
          "The training images are all the same, so the classes cannot be distinguished.");
    }
    int maxRank = Math.min(images.rowCount() - 1, images.columnCount());
    int rank = basis.rowCount() < componentCount ? basis.rowCount() : maxRank;
    float scale = (float) Math.sqrt(rank / images.meanSquaredRowNorm());
    FloatMatrix coordinates = FloatMatrix.zeros(images.rowCount(), basis.rowCount());
    coordinates.addProduct(scale, images, basis.transpose(), context);
    // 1/√(2μ) minimises μt² − log t, the objective's terms for a direction of small variance.
    return new SubspaceTransform(
        basis,
        scale,
        DenseTransform.fit(coordinates, mu, beta, ITERATION_COUNT, context),
        rank > basis.rowCount() ? (float) (1 / Math.sqrt(2 * mu)) : 0);
  }

  @Override
  public int codeLength() {
    return basis.rowCount() + (residualGain > 0 ? basis.columnCount() : 0);
  }

  @Override
  public FloatMatrix encode(FloatMatrix images, ExecutionContext context) {
    FloatMatrix coordinates = FloatMatrix.zeros(images.rowCount(), basis.rowCount());
    coordinates.addProduct(scale, images, basis.transpose(), context);
    FloatMatrix codes = transform.encode(coordinates, context);
    if (residualGain == 0) {
      return codes;
    }
    float[][] rows = new float[images.rowCount()][codeLength()];
    FloatMatrix result = FloatMatrix.ofRows(codeLength(), rows);
    result
        .block(0, basis.rowCount(), rows.length, basis.columnCount())
        .addProduct(-residualGain, coordinates, basis, context);
    context.forEach(
        rows.length,
        r -> {
          System.arraycopy(codes.row(r), 0, rows[r], 0, basis.rowCount());
          float[] image = images.row(r);
          for (int i = 0, column = basis.rowCount(); i < image.length; i++, column++) {
            rows[r][column] = transform.shrink(rows[r][column] + residualGain * scale * image[i]);
          }
        });
    return result;
  }
}
