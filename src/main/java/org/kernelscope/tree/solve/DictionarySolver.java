package org.kernelscope.tree.solve;

import java.util.Arrays;
import java.util.List;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;

/**
 * Learns the tree and the codes together, lowering J = ½ ‖Dx − y‖² + λ Σ ‖H_f‖ ‖x_f‖₁. Weighting by
 * the atoms' norms stops a large atom from making its codes cheap. A step improves the codes, then
 * the kernels, and rescales both so that every atom has norm 1.
 */
public final class DictionarySolver implements TreeSolver {
  private static final int CODE_STEPS = 20;
  private static final int KERNEL_STEPS = 9;

  private final double lambda;
  private final FistaSparseCoder coder;
  private ConvolutionalTree tree;
  private TreeProblem problem;
  private double cost;

  /** Finds the initial codes. */
  public DictionarySolver(
      TreeProblem problem,
      ConvolutionalTree initialTree,
      double lambda,
      WorkerPool workers,
      CancellationToken cancellation) {
    this.lambda = lambda;
    this.problem = problem;
    tree = initialTree;
    coder = new FistaSparseCoder(initialTree, problem.grid(), lambda, workers);
    normalizeAndCommit(createKernelSolver(problem.codedImages()));
    normalizeAndCommit(updateCodes(cancellation));
  }

  @Override
  public ConvolutionalTree tree() {
    return tree;
  }

  @Override
  public TreeProblem problem() {
    return problem;
  }

  /** 2J / ‖y‖², which is 1 for codes of zeros. */
  @Override
  public double cost() {
    return cost;
  }

  @Override
  public double[] computeSnrs() {
    double penalty =
        Arrays.stream(computePenaltyWeights(problem.codedImages())).sum() / problem.energy();
    return new double[] {10 * Math.log10(1 / Math.max(cost - penalty, Math.ulp(1.0)))};
  }

  @Override
  public void step(CancellationToken cancellation) {
    TreeSolver solver = updateCodes(cancellation);
    for (int step = 0; step < KERNEL_STEPS; step++) {
      solver.step(cancellation);
    }
    normalizeAndCommit(solver);
  }

  private TreeSolver updateCodes(CancellationToken cancellation) {
    return createKernelSolver(
        coder.updateCodes(tree, problem.codedImages(), CODE_STEPS, cancellation));
  }

  private TreeSolver createKernelSolver(List<CodedImage> codedImages) {
    return new LbfgsTreeSolver(
        new TreeProblem(List.of(), codedImages), tree, computePenaltyWeights(codedImages));
  }

  private double[] computePenaltyWeights(List<CodedImage> codedImages) {
    double[] penaltyWeights = new double[tree.leaves().size()];
    Arrays.setAll(
        penaltyWeights,
        f -> 2 * lambda * codedImages.stream().mapToDouble(s -> s.codes().l1Norm(f)).sum());
    return penaltyWeights;
  }

  private void normalizeAndCommit(TreeSolver solver) {
    ConvolutionalTree learned = solver.tree();
    double[] norms =
        new AtomComposer(learned).atoms().stream().mapToDouble(CenteredGrid::norm).toArray();
    tree =
        learned
            .withKernels(e ->
                learned
                    .kernel(e)
                    .times(learned.isLeaf(e) ? 1 / norms[learned.leaves().indexOf(e)] : 1))
            .balanced();
    problem =
        new TreeProblem(
            List.of(),
            solver.problem().codedImages().stream()
                .map(codedImage ->
                    new CodedImage(codedImage.image(), codedImage.codes().times(norms)))
                .toList());
    cost = solver.cost();
  }
}
