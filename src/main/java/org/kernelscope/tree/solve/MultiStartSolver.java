package org.kernelscope.tree.solve;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.tree.ConvolutionalTree;

/**
 * Steps solvers from several initial trees in parallel, and reports the one with the lowest cost.
 */
public record MultiStartSolver(List<TreeSolver> solvers, WorkerPool workers) implements TreeSolver {
  private TreeSolver findBest() {
    return Collections.min(solvers, Comparator.comparingDouble(TreeSolver::cost));
  }

  @Override
  public ConvolutionalTree tree() {
    return findBest().tree();
  }

  @Override
  public TreeProblem problem() {
    return findBest().problem();
  }

  @Override
  public double cost() {
    return findBest().cost();
  }

  @Override
  public double[] computeSnrs() {
    return findBest().computeSnrs();
  }

  @Override
  public void step(CancellationToken cancellation) {
    cancellation.throwIfCancelled();
    List<TreeSolver> active = solvers.stream().filter(solver -> !solver.isStalled()).toList();
    workers.forEach(
        active.size(), CancellationToken.NEVER, i -> active.get(i).step(CancellationToken.NEVER));
  }

  @Override
  public boolean isStalled() {
    return solvers.stream().allMatch(TreeSolver::isStalled);
  }
}
