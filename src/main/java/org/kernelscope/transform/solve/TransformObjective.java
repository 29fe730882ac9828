package org.kernelscope.transform.solve;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.ForwardPass;
import org.kernelscope.transform.ObjectiveTerms;
import org.kernelscope.transform.TransformConfig;

/**
 * The cost over n pixels, and its descent step in T:
 *
 * <pre>
 * Λ = SᵀS/n + 2μD + I/(γ₁n) = L Lᵀ,   D = diag(1 + κr²)
 * F(T, X) = ‖ST − X‖²/(2n) + β‖X‖₁/n + μ tr(TᵀDT) − λ Σᵢ log σᵢ(LᵀT) + λη Ω(T),   X ≥ 0
 * </pre>
 *
 * <p>r is a tap's distance from the kernel's centre, and Ω the {@link OverlapPenalty}. The paper's
 * objective has κ = η = 0.
 *
 * <p>The paper's barrier is Σ log σᵢ(T). With fewer kernels than taps its closed-form step
 * minimises this one instead; otherwise the two differ by a constant.
 */
public final class TransformObjective {
  /** The first non-zero damping ρ of a T-step, which doubles at each backtrack. */
  private static final double MIN_DAMPING = 1.0 / 64;

  private static final int MAX_BACKTRACKS = 30;

  /** In units of λ. The rounding error of the overlap term. */
  private static final double OVERLAP_TOLERANCE = 1e-12;

  /** In units of √λ. A T-step leaves every kernel at 1 or more, unless the bank is wide. */
  private static final double UNUSED_NORM = 0.03;

  /** In units of √λ. An unused kernel is flushed here, long before its products turn subnormal. */
  private static final double FLUSH_NORM = 1e-7;

  /** In units of √λ. At a minimum, a kernel's whitened norm is usually 1 to 3. */
  private static final double MIN_WELL_SCALED_NORM = 0.3;

  private static final double MAX_WELL_SCALED_NORM = 10;

  private final double lambda;
  private final double mu;
  private final double beta;
  private final double gamma2;

  /** 1/(γ₁n), the weight of the T-step's proximal term. */
  private final double proximalWeight;

  /** μκr² for each tap. */
  private final double[] localityWeights;

  /** λη. */
  private final double overlapWeight;

  private final Whitening whitening;
  private final LogDetBarrier barrier;
  private final @Nullable OverlapPenalty overlap;

  /** The result of a T-step, and the damping ρ that it needed. */
  public record KernelUpdate(DMatrixRMaj bank, double damping) {}

  /** {@code gram} is SᵀS/n. */
  public TransformObjective(TransformConfig config, DMatrixRMaj gram, long pixelCount) {
    lambda = config.lambda();
    mu = config.mu();
    beta = config.beta();
    gamma2 = config.gamma2();
    proximalWeight = 1 / (config.gamma1() * pixelCount);
    localityWeights = computeLocalityWeights(config, gram.numRows);
    whitening =
        new Whitening(
            gram,
            Arrays.stream(localityWeights)
                .map(weight -> 2 * (mu + weight) + proximalWeight)
                .toArray(),
            config.zeroMean());
    barrier = new LogDetBarrier(lambda);
    overlapWeight = lambda * config.eta();
    overlap = overlapWeight > 0 ? new OverlapPenalty(gram, config.kernelSize(), mu) : null;
  }

  private static double[] computeLocalityWeights(TransformConfig config, int tapCount) {
    Size2D size = config.kernelSize();
    int channelCount = tapCount / (int) size.area();
    return IntStream.range(0, tapCount)
        .map(tap -> tap / channelCount)
        .mapToDouble(position ->
            config.mu()
                * config.locality()
                * (computeSquaredCoordinate(position / size.width(), size.height())
                    + computeSquaredCoordinate(position % size.width(), size.width())))
        .toArray();
  }

  /** The coordinate runs from −1 to 1, and is 0 on an axis of length 1. */
  private static double computeSquaredCoordinate(int index, int length) {
    double coordinate = length == 1 ? 0 : 2.0 * index / (length - 1) - 1;
    return coordinate * coordinate;
  }

  /** The cost, given a pass at this bank. It is infinite where the kernels are dependent. */
  ObjectiveTerms computeCost(DMatrixRMaj bank, ForwardPass pass) {
    return computeCost(bank, pass.squaredResidual() / 2, beta * pass.featureSum());
  }

  /**
   * The cost at another bank, with X held where it was. It needs no pass, because
   *
   * <pre>
   * ‖ST − X‖²/(2n) = ‖ST‖²/(2n) − ⟨T, SᵀX/n⟩ + a constant
   * </pre>
   */
  ObjectiveTerms computeCostAtFixedFeatures(Iterate from, DMatrixRMaj bank) {
    double fit =
        from.cost().fit()
            + computeFitUpToConstant(bank, from.correlation())
            - computeFitUpToConstant(from.bank(), from.correlation());
    return computeCost(bank, fit, from.cost().sparsity());
  }

  private double computeFitUpToConstant(DMatrixRMaj bank, DMatrixRMaj correlation) {

    double responseEnergy =
        squaredNorm(whitening.whiten(bank))
            - (2 * mu + proximalWeight) * squaredNorm(bank)
            - 2 * computeLocality(bank);
    return responseEnergy / 2 - VectorVectorMult_DDRM.innerProd(bank, correlation);
  }

  /** λ times the bank's maximum rank: the natural unit of the cost, whose zero is arbitrary. */
  double getCostScale(DMatrixRMaj bank) {
    return lambda * Math.min(bank.numRows, whitening.dimension());
  }

  /**
   * The magnitude of dF(cT)/dc at c = 1, relative to the cost scale. It is zero at every minimum:
   *
   * <pre>
   * dF(cT)/dc = 2 · fit + sparsity + 2 · (weight decay + locality) − λ · rank
   * </pre>
   */
  double computeScaleGradient(Iterate iterate) {
    ObjectiveTerms cost = iterate.cost();
    return Math.abs(
        (2 * cost.fit() + cost.sparsity() + 2 * (cost.weightDecay() + cost.locality()))
                / getCostScale(iterate.bank())
            - 1);
  }

  /**
   * Brings a badly scaled bank to whitened norms of at most √λ, or returns empty if it is well
   * scaled.
   */
  Optional<DMatrixRMaj> normalizeIfBadlyScaled(DMatrixRMaj bank) {
    double[] norms =
        Arrays.stream(computeRowNorms(whitening.whiten(bank)))
            .map(norm -> norm / Math.sqrt(lambda))
            .toArray();
    double maxNorm = Arrays.stream(norms).max().orElseThrow();
    if (maxNorm >= MIN_WELL_SCALED_NORM && maxNorm <= MAX_WELL_SCALED_NORM) {
      return Optional.empty();
    }
    DMatrixRMaj rescaled = bank.copy();
    CommonOps_DDRM.divideRows(
        Arrays.stream(norms).map(norm -> Math.max(Math.min(1, maxNorm), norm)).toArray(), rescaled);
    return Optional.of(rescaled);
  }

  private ObjectiveTerms computeCost(DMatrixRMaj bank, double fit, double sparsity) {
    return new ObjectiveTerms(
        fit,
        sparsity,
        mu * squaredNorm(bank),
        barrier.evaluate(whitening.whiten(bank)),
        computeLocality(bank),
        overlap == null ? 0 : overlapWeight * overlap.evaluate(bank).getValue());
  }

  private double computeLocality(DMatrixRMaj bank) {
    double sum = 0;
    for (int k = 0; k < bank.numRows; k++) {
      for (int tap = 0; tap < bank.numCols; tap++) {
        sum += localityWeights[tap] * bank.unsafe_get(k, tap) * bank.unsafe_get(k, tap);
      }
    }
    return sum;
  }

  /**
   * The T-step, given SᵀX/n. With W = LᵀT and Ω linearised at T, it minimises
   *
   * <pre>
   * (1 + ρ)‖W′‖²/2 − ⟨L⁻¹ (SᵀX/n + T/(γ₁n) − λη∇Ω) + ρW, W′⟩ − λ Σᵢ log σᵢ(W′)
   * </pre>
   *
   * <p>The damping ρ grows from 0 until this model bounds ληΩ at the result, so F cannot increase.
   * With η = 0 the step is the exact minimiser.
   */
  public KernelUpdate computeKernelStep(DMatrixRMaj bank, double[] correlation) {
    return computeKernelStep(bank, correlation, 0);
  }

  /** The T-step, with the search for ρ starting at {@code initialDamping}. */
  KernelUpdate computeKernelStep(DMatrixRMaj bank, double[] correlation, double initialDamping) {
    var linear = new DMatrixRMaj(bank.numRows, bank.numCols, true, correlation);
    CommonOps_DDRM.addEquals(linear, proximalWeight, bank);
    if (overlap == null) {
      return new KernelUpdate(
          unwhiten(
              barrier.minimize(
                  whitening.whitenCorrelation(linear), 1, () -> whitening.whiten(bank))),
          0);
    }
    OverlapPenalty.Evaluation start = overlap.evaluate(bank);
    DMatrixRMaj gradient = start.computeGradient();
    CommonOps_DDRM.addEquals(linear, -overlapWeight, gradient);
    DMatrixRMaj whitenedLinear = whitening.whitenCorrelation(linear);
    DMatrixRMaj whitened = whitening.whiten(bank);
    double damping = initialDamping < MIN_DAMPING ? 0 : initialDamping;
    for (int attempt = 0; attempt < MAX_BACKTRACKS; attempt++) {
      DMatrixRMaj next =
          barrier.minimize(
              CommonOps_DDRM.add(whitenedLinear, damping, whitened, null),
              1 + damping,
              () -> whitened);
      DMatrixRMaj candidate = unwhiten(next);
      double linearisationError =
          overlap.evaluate(candidate).getValue()
              - start.getValue()
              - VectorVectorMult_DDRM.innerProd(
                  gradient, CommonOps_DDRM.subtract(candidate, bank, null));
      if (overlapWeight * linearisationError
          <= damping / 2 * squaredNorm(CommonOps_DDRM.subtract(next, whitened, null))
              + OVERLAP_TOLERANCE * lambda) {
        return new KernelUpdate(candidate, damping);
      }
      damping = Math.max(2 * damping, MIN_DAMPING);
    }
    return new KernelUpdate(bank, damping);
  }

  /** Flushes the negligible kernels of {@code whitened} to zero, in place, and returns L⁻ᵀW. */
  private DMatrixRMaj unwhiten(DMatrixRMaj whitened) {

    for (int k : findSurplusKernels(whitened, FLUSH_NORM)) {
      Arrays.fill(whitened.data, k * whitened.numCols, (k + 1) * whitened.numCols, 0);
    }
    return whitening.unwhiten(whitened);
  }

  /** In a bank that exceeds its maximum rank, the kernels below {@code relativeNorm}. */
  private int[] findSurplusKernels(DMatrixRMaj whitened, double relativeNorm) {
    if (whitened.numRows <= whitening.dimension()) {
      return new int[0];
    }
    double[] norms = computeRowNorms(whitened);
    double threshold =
        relativeNorm * Math.min(Arrays.stream(norms).max().orElseThrow(), Math.sqrt(lambda));
    return IntStream.range(0, norms.length).filter(k -> norms[k] < threshold).toArray();
  }

  /**
   * The relative size of a step, rescaled to its undamped size, so that a heavily damped run is not
   * reported as converged.
   */
  double computeRelativeChange(DMatrixRMaj from, KernelUpdate update) {
    DMatrixRMaj to = update.bank();
    double change =
        NormOps_DDRM.normF(CommonOps_DDRM.subtract(to, from, null)) / NormOps_DDRM.normF(to);
    if (proximalWeight > 0) {
      double curvature = squaredNorm(whitening.whiten(to)) / squaredNorm(to);
      change *= curvature / Math.max(curvature - proximalWeight, Math.ulp(curvature));
    }
    return change * (1 + 1 / gamma2) * (1 + update.damping());
  }

  /** Flags the kernels that have converged to zero because the bank exceeds its maximum rank. */
  boolean[] findUnusedKernels(DMatrixRMaj bank) {
    boolean[] unused = new boolean[bank.numRows];
    if (bank.numRows > whitening.dimension()) {
      for (int k : findSurplusKernels(whitening.whiten(bank), UNUSED_NORM)) {
        unused[k] = true;
      }
    }
    return unused;
  }

  private static double[] computeRowNorms(DMatrixRMaj rows) {
    return IntStream.range(0, rows.numRows)
        .mapToDouble(row -> NormOps_DDRM.fastNormF(CommonOps_DDRM.extractRow(rows, row, null)))
        .toArray();
  }

  private static double squaredNorm(DMatrixRMaj matrix) {
    double norm = NormOps_DDRM.fastNormF(matrix);
    return norm * norm;
  }
}
