package org.kernelscope.transform.solve;

import java.util.Optional;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.kernelscope.numeric.ForwardPass;
import org.kernelscope.transform.ObjectiveTerms;

/** A bank, the result of a forward pass at it, and its cost on the rows of that pass. */
record Iterate(
    TransformObjective objective, DMatrixRMaj bank, ForwardPass pass, ObjectiveTerms cost) {
  static Iterate of(TransformObjective objective, DMatrixRMaj bank, ForwardPass pass) {
    return new Iterate(objective, bank, pass, objective.computeCost(bank, pass));
  }

  /** SᵀX/n, with one row per kernel. */
  DMatrixRMaj correlation() {
    return DMatrixRMaj.wrap(bank.numRows, bank.numCols, pass.correlation());
  }

  TransformObjective.KernelUpdate computeKernelStep() {
    return objective.computeKernelStep(bank, pass.correlation());
  }

  /**
   * Normalises a badly scaled bank, if that decreases the cost. Responses that are far too large
   * and all positive, as under a large offset, would only shrink by β per iteration. Responses that
   * are far too small give too few features to keep the kernels' directions.
   */
  Optional<Iterate> rescale(Function<DMatrixRMaj, Iterate> evaluator) {
    return objective
        .normalizeIfBadlyScaled(bank)
        .map(evaluator)
        .filter(rescaled -> rescaled.cost.total() < cost.total());
  }
}
