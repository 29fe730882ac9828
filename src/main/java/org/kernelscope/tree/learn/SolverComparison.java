package org.kernelscope.tree.learn;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.concurrent.WorkerPool;

/**
 * A run, and the other solver's run on the same problem.
 *
 * @param alternative empty for a dictionary, which has one solver, and on the largest grids
 */
public record SolverComparison(TreeSnapshot run, Optional<TreeSnapshot> alternative) {
  private static final long MAX_PIXELS = 512 * 512;

  /** The alternative solver's minimum time budget per step of the run. */
  private static final double MIN_SECONDS_PER_STEP = 0.004;

  private static final int WARM_UP_STEPS = 60;
  private static final Duration WARM_UP_TIMEOUT = Duration.ofMillis(1500);

  /** The run, and then the alternative. */
  public List<TreeSnapshot> runs() {
    return Stream.concat(Stream.of(run), alternative.stream()).toList();
  }

  /** The alternative gets at least as much time as the run, and ends with it. */
  public static IterativeSolver<SolverComparison> createSolver(
      TreeRunConfig config, WorkerPool workers) {
    var run = new TreeLearner(config, workers);
    if (!isComparable(config)) {
      return run.map(snapshot -> new SolverComparison(snapshot, Optional.empty()));
    }
    var alternative = new TreeLearner(withOtherSolver(config), workers);
    return new IterativeSolver<>() {
      private int stepCount;

      @Override
      public SolverComparison getSnapshot() {
        return new SolverComparison(run.getSnapshot(), Optional.of(alternative.getSnapshot()));
      }

      @Override
      public void step(CancellationToken cancellation) {
        while (!alternative.isFinished()
            && alternative.seconds() < Math.max(run.seconds(), MIN_SECONDS_PER_STEP * stepCount)) {
          alternative.step(cancellation);
        }
        run.step(cancellation);
        stepCount++;
      }

      @Override
      public boolean isFinished() {
        return run.isFinished();
      }
    };
  }

  /** Runs both solvers briefly, so that the first comparison's times exclude JIT compilation. */
  public static void warmUp(
      TreeRunConfig config, WorkerPool workers, CancellationToken cancellation) {
    long startNanos = System.nanoTime();
    IterativeSolver<SolverComparison> trial = createSolver(config, workers);
    int stepCount = 0;
    while (isComparable(config)
        && !trial.isFinished()
        && stepCount < WARM_UP_STEPS
        && System.nanoTime() - startNanos < WARM_UP_TIMEOUT.toNanos()) {
      trial.step(cancellation);
      stepCount++;
    }
  }

  private static boolean isComparable(TreeRunConfig config) {
    return !config.problem().isDictionary() && config.problem().grid().area() <= MAX_PIXELS;
  }

  /** The same configuration with the other solver. */
  public static TreeRunConfig withOtherSolver(TreeRunConfig config) {
    boolean palm = config.solverConfig().solver() == TreeParameters.TreeSolverType.PALM;
    return config.with(
        TreeParameters.SOLVER,
        palm ? TreeParameters.TreeSolverType.LBFGS : TreeParameters.TreeSolverType.PALM);
  }
}
