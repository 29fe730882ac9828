package org.kernelscope.tree.solve;

import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.numeric.optimize.Lbfgs;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.AtomDistance;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseSynthesisObjective;

/**
 * L-BFGS over all taps at once, preconditioned by each edge's own curvature. It ignores the norm
 * constraint, which only fixes scales: {@link ConvolutionalTree#balanced} restores it and changes
 * no atom.
 */
public final class LbfgsTreeSolver implements TreeSolver {
  private static final double DAMPING = 1e-3;
  private static final double MIN_RIDGE = 1e-12;

  private final TreeProblem problem;
  private final ConvolutionalTree shape;
  private final AtomComposer composer;
  private final AtomDistance distance;
  private final Lbfgs optimizer;

  /** For known codes or none. */
  public LbfgsTreeSolver(TreeProblem problem, ConvolutionalTree initialTree) {
    this(problem, initialTree, new double[initialTree.leaves().size()]);
  }

  /** With a penalty on each atom's norm, for dictionary learning. */
  LbfgsTreeSolver(TreeProblem problem, ConvolutionalTree initialTree, double[] penaltyWeights) {
    this.problem = problem;
    shape = initialTree;
    composer = new AtomComposer(shape);
    distance = new AtomDistance(composer, problem.targets());
    List<CodedImage> images = problem.codedImages();
    if (images.isEmpty() && !distance.hasWrapAround()) {
      optimizer = createOptimizer(distance::evaluate, problem.createApproximateHessian(shape));
    } else if (problem.isDictionary()
        || images.stream()
            .anyMatch(image -> SparseSynthesisObjective.isSparse(image.codes(), shape))) {
      optimizer =
          createOptimizer(
              new SparseSynthesisObjective(composer, images, penaltyWeights)::evaluate,
              problem.createApproximateHessian(shape));
    } else {
      BlockCoordinateObjective blocks = problem.createBlockObjective(shape, shape.supportRadius());
      optimizer =
          createOptimizer(
              (weights, gradient) -> blocks.evaluate(shape.withWeights(weights), gradient), blocks);
    }
  }

  private Lbfgs createOptimizer(
      ToDoubleBiFunction<double[], double[]> cost, BlockCoordinateObjective hessianBlocks) {
    var objective =
        new Lbfgs.DifferentiableFunction() {
          @Override
          public double evaluate(double[] point, double[] gradient) {
            return cost.applyAsDouble(point, gradient);
          }

          @Override
          public UnaryOperator<double[]> createPreconditioner(double[] point) {
            return invertHessianBlocks(hessianBlocks, shape.withWeights(point));
          }
        };
    return new Lbfgs(objective, shape.weights());
  }

  private UnaryOperator<double[]> invertHessianBlocks(
      BlockCoordinateObjective hessianBlocks, ConvolutionalTree tree) {
    var inverses = new DMatrixRMaj[tree.edgeCount()];
    double minRidge = MIN_RIDGE * problem.energy();
    hessianBlocks.sweep(
        tree,
        (edge, kernel) -> {
          double[] gram = hessianBlocks.computeGram(kernel);
          inverses[edge] =
              BlockHessian.invert(gram, kernel.tapCount(), DAMPING * gram[0] + minRidge);
          return kernel;
        });
    return vector -> {
      double[] product = new double[vector.length];
      int offset = 0;
      for (DMatrixRMaj inverse : inverses) {
        BlockHessian.multiply(inverse, vector, product, offset);
        offset += inverse.numRows;
      }
      return product;
    };
  }

  @Override
  public ConvolutionalTree tree() {
    return shape.withWeights(optimizer.point()).balanced();
  }

  @Override
  public TreeProblem problem() {
    return problem;
  }

  @Override
  public double cost() {
    return optimizer.value() / problem.energy();
  }

  @Override
  public double[] computeSnrs() {
    composer.compose(optimizer.point());
    return distance.computeSnrs();
  }

  @Override
  public void step(CancellationToken cancellation) {
    cancellation.throwIfCancelled();
    optimizer.step();
  }

  @Override
  public boolean isStalled() {
    return optimizer.isStalled();
  }
}
