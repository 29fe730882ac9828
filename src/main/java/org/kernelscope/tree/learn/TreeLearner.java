package org.kernelscope.tree.learn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.solve.DictionarySolver;
import org.kernelscope.tree.solve.LbfgsTreeSolver;
import org.kernelscope.tree.solve.MultiStartSolver;
import org.kernelscope.tree.solve.PalmSolver;
import org.kernelscope.tree.solve.SubtreeSelectingSolver;
import org.kernelscope.tree.solve.SupportOptimizer;
import org.kernelscope.tree.solve.TreeProblem;
import org.kernelscope.tree.solve.TreeSolver;

/**
 * Learns a tree: the solver's iterations, and then any passes of moving taps, each with a refit.
 */
public final class TreeLearner implements IterativeSolver<TreeSnapshot> {
  private static final int REFIT_STEPS = 60;

  private final TreeRunConfig config;
  private final WorkerPool workers;
  private final List<TreeSnapshot.IterationStats> history = new ArrayList<>();
  private @Nullable TreeSolver solver;

  private ConvolutionalTree tree;
  private int remainingSteps;
  private int remainingPasses;
  private double seconds;

  public TreeLearner(TreeRunConfig config, WorkerPool workers) {
    this.config = config;
    this.workers = workers;
    tree = config.initialTrees().getFirst();

    remainingSteps = config.solverConfig().maxIterations();
    remainingPasses =
        config.problem().isDictionary() ? 0 : config.solverConfig().supportPassCount();
  }

  @Override
  public TreeSnapshot getSnapshot() {
    StopReason stop = remainingSteps > 0 ? StopReason.CONVERGED : StopReason.ITERATION_LIMIT;
    return new TreeSnapshot(
        config,
        solver == null ? config.problem() : solver.problem(),
        tree,
        List.copyOf(history),
        isFinished() ? stop : StopReason.NOT_YET);
  }

  @Override
  public boolean isFinished() {
    return solver != null && remainingPasses == 0 && (remainingSteps == 0 || solver.isStalled());
  }

  /** The solver's own time so far. */
  double seconds() {
    return seconds;
  }

  @Override
  public void step(CancellationToken cancellation) {
    long startNanos = System.nanoTime();
    TreeSolver current = solver;
    if (current == null) {
      List<TreeSolver> solvers =
          config.initialTrees().stream()
              .map(initialTree -> createSolver(initialTree, cancellation))
              .toList();
      current = solvers.size() == 1 ? solvers.getFirst() : combineStarts(solvers);
    } else if (remainingSteps > 0 && !current.isStalled()) {
      current.step(cancellation);
      remainingSteps--;
    } else {
      current =
          createSolver(
              SupportOptimizer.runPass(config.problem(), tree, cancellation), cancellation);

      remainingPasses--;
      remainingSteps = REFIT_STEPS;
    }
    seconds += (System.nanoTime() - startNanos) / 1e9;
    solver = current;
    tree = current.tree();
    var snrs = Arrays.stream(current.computeSnrs()).summaryStatistics();
    history.add(
        new TreeSnapshot.IterationStats(
            history.size(), seconds, current.cost(), snrs.getAverage(), snrs.getMin()));
  }

  private TreeSolver combineStarts(List<TreeSolver> solvers) {
    var starts = new MultiStartSolver(solvers, workers);
    boolean separable =
        config.problem().codedImages().isEmpty()
            && tree.children(ConvolutionalTree.ROOT).size() > 1;
    return separable ? new SubtreeSelectingSolver(starts) : starts;
  }

  private TreeSolver createSolver(ConvolutionalTree initialTree, CancellationToken cancellation) {
    TreeProblem problem = config.problem();
    if (problem.isDictionary()) {
      return new DictionarySolver(
          problem, initialTree, config.solverConfig().lambda(), workers, cancellation);
    }
    return switch (config.solverConfig().solver()) {
      case LBFGS -> new LbfgsTreeSolver(problem, initialTree);
      case PALM -> new PalmSolver(problem, initialTree);
    };
  }
}
