package org.kernelscope.transform.solve;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.CostHistory;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.ObjectiveTerms;
import org.kernelscope.transform.TransformConfig;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSnapshot;

/**
 * Learns kernels T whose responses S T are near sparse, non-negative features X (Maggu, Chouzenoux,
 * Chierchia and Majumdar, "Convolutional Transform Learning", ICONIP 2018). It steps the solver
 * that the settings select, and records each iterate in a snapshot.
 */
public final class TransformLearner implements IterativeSolver<TransformSnapshot> {
  private final TransformProblem problem;
  private final TransformSolver solver;
  private final boolean isFrozen;
  private @Nullable Iterate current;
  private TransformSnapshot snapshot;

  /**
   * Starts from the seed's random bank. Throws an {@link InvalidInputException} if it cannot run.
   */
  public TransformLearner(PreparedImages data, Settings settings, WorkerPool workers) {
    this(
        data,
        settings,
        workers,
        KernelBank.random(BankShape.of(settings, data.images()), settings.get(Parameter.SEED)));
  }

  /** Starts from a given bank. Throws an {@link InvalidInputException} if it cannot run. */
  public TransformLearner(
      PreparedImages data, Settings settings, WorkerPool workers, KernelBank initialBank) {
    isFrozen = TransformSnapshot.isFrozen(settings, initialBank);
    Settings solverSettings =
        isFrozen ? settings.with(TransformParameters.ZERO_MEAN, false) : settings;
    problem =
        new TransformProblem(
            data, TransformConfig.of(solverSettings, initialBank.shape().size()), workers);
    boolean warmStart =
        !initialBank.equals(KernelBank.random(initialBank.shape(), settings.get(Parameter.SEED)));
    // A random bank has full rank, which saves the check's SVD.
    KernelBank projected =
        warmStart && !isFrozen
            ? initialBank.projectAndValidate(settings)
            : initialBank.project(solverSettings);
    if (problem.config.eta() > 0 && !isFrozen) {
      // Surplus kernels vanish at the minimum. Ω ignores scale, so on their way its curvature would
      // grow without bound, and the damping would stall the other kernels.
      projected = projected.retainIndependent(projected.shape().maxRank(settings));
    }
    solver =
        MinibatchSolver.isApplicable(problem)
            ? new MinibatchSolver(problem, projected.toRows(), warmStart)
            : new FullDataSolver(problem, projected.toRows());
    snapshot =
        new TransformSnapshot(
            settings, initialBank, projected, CostHistory.EMPTY, List.of(), StopReason.NOT_YET);
  }

  @Override
  public TransformSnapshot getSnapshot() {
    return snapshot;
  }

  /** A run that stops on a sample has one more step, which evaluates its cost on all the data. */
  @Override
  public boolean isFinished() {
    return snapshot.isFinished();
  }

  @Override
  public void step(CancellationToken cancellation) {
    if (isFrozen) {
      commit(evaluateFrozenBank(cancellation), CostHistory.EMPTY, StopReason.ITERATION_LIMIT);
      return;
    }
    if (snapshot.stopReason() != StopReason.NOT_YET) {
      Iterate exact =
          problem.evaluateCost(problem.patches.all, snapshot.bank().toRows(), cancellation);
      commit(
          exact, snapshot.history().truncate(snapshot.iterationCount() - 1), snapshot.stopReason());
      return;
    }
    int iteration = snapshot.history().size();
    Iterate next = solver.step(iteration, cancellation);
    StopReason unconvergedReason =
        iteration >= problem.config.maxIterations()
            ? StopReason.ITERATION_LIMIT
            : StopReason.NOT_YET;
    commit(
        next, snapshot.history(), solver.isConverged() ? StopReason.CONVERGED : unconvergedReason);
  }

  /** Omits the diversity term, which is infinite for the dependent kernels of other programs. */
  private Iterate evaluateFrozenBank(CancellationToken cancellation) {
    Iterate iterate =
        problem.evaluateCost(problem.patches.all, snapshot.bank().toRows(), cancellation);
    return new Iterate(
        iterate.objective(), iterate.bank(), iterate.pass(), iterate.cost().withoutDiversity());
  }

  private void commit(Iterate iterate, CostHistory history, StopReason stopReason) {
    boolean[] unused = iterate.objective().findUnusedKernels(iterate.bank());
    double sampleFraction = (double) iterate.pass().pixelCount() / problem.patches.all.pixelCount();
    current = iterate;
    snapshot =
        new TransformSnapshot(
            snapshot.settings(),
            snapshot.initialBank(),
            toBank(iterate.bank()),
            history.plus(iterate.cost(), sampleFraction),
            IntStream.range(0, unused.length)
                .mapToObj(k ->
                    new TransformSnapshot.KernelActivity(
                        iterate.pass().activity(k), unused[k] && !isFrozen))
                .toList(),
            stopReason);
  }

  /** The bank after a T-step, and its cost before the X-step. */
  public record KernelStep(KernelBank bank, ObjectiveTerms cost) {}

  /**
   * Computes the first half of the proximal solver's next iteration, without changing the run. The
   * initial bank must have been evaluated.
   */
  public KernelStep previewKernelStep() {
    Iterate from = Objects.requireNonNull(current);
    if (isFrozen) {
      return new KernelStep(snapshot.bank(), from.cost());
    }
    DMatrixRMaj updated = from.computeKernelStep().bank();
    return new KernelStep(
        toBank(updated), from.objective().computeCostAtFixedFeatures(from, updated));
  }

  private KernelBank toBank(DMatrixRMaj rows) {
    return new KernelBank(snapshot.bank().shape(), rows.data);
  }
}
