package org.kernelscope.transform.solve;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.matrix.DoubleProducts;

/**
 * The overlap of M kernels: their responses' squared correlations, summed over all shifts.
 *
 * <pre>
 * Ω(T) = (1/M) Σ_{i&lt;j} mean_ω |Hᵢ(ω)ᴴ Hⱼ(ω)|²
 * </pre>
 *
 * <p>Hᵢ is the DFT of kernel i times the root of the data's power spectrum plus 2μ, scaled to a
 * mean square of 1. The sum over pairs goes through G = Σⱼ HⱼHⱼᴴ, so the work is linear in M. A
 * kernel of zero norm contributes nothing.
 */
final class OverlapPenalty {
  private final KernelDft dft;
  private final double[] amplitudes;
  private @Nullable Evaluation last;

  /** {@code gram} is SᵀS/n. */
  OverlapPenalty(DMatrixRMaj gram, Size2D kernelSize, double mu) {
    dft = new KernelDft(kernelSize, gram.numRows / (int) kernelSize.area());
    amplitudes =
        Arrays.stream(dft.estimatePower(gram))
            .map(power -> Math.sqrt(Math.max(0, power) + 2 * mu))
            .toArray();
  }

  /** Reuses the last result for the same object, so {@code bank} must not change afterwards. */
  @SuppressWarnings("ReferenceEquality")
  Evaluation evaluate(DMatrixRMaj bank) {
    if (last == null || last.bank != bank) {
      last = new Evaluation(bank);
    }
    return last;
  }

  private static void addProducts(double factor, double[] left, double[] right, double[] sums) {
    for (int k = 0; k < sums.length; k++) {
      sums[k] += factor * left[k] * right[k];
    }
  }

  private static double dot(double[] left, double[] right) {
    double sum = 0;
    for (int k = 0; k < left.length; k++) {
      sum += left[k] * right[k];
    }
    return sum;
  }

  private static void scale(double factor, double[] factors, double[] values) {
    for (int k = 0; k < values.length; k++) {
      values[k] *= factor * factors[k];
    }
  }

  /** G = H Hᴴ at one frequency, as a real matrix that acts on interleaved parts. */
  private static double[][] computeChannelGram(double[][] parts) {
    double[][] gram = DoubleProducts.allocate(parts.length, parts.length);
    for (int a = 0; a < parts.length; a += 2) {
      for (int b = 0; b <= a; b += 2) {
        double real = dot(parts[a], parts[b]) + dot(parts[a + 1], parts[b + 1]);
        double imaginary = a == b ? 0 : dot(parts[a + 1], parts[b]) - dot(parts[a], parts[b + 1]);
        KernelDft.setComplexEntry(gram, a / 2, b / 2, real, imaginary);
        KernelDft.setComplexEntry(gram, b / 2, a / 2, real, -imaginary);
      }
    }
    return gram;
  }

  /** Ω at one bank. */
  final class Evaluation {
    private final DMatrixRMaj bank;

    /** H, indexed as in {@link KernelDft}. */
    private final double[][][] spectra;

    /** G at each frequency. */
    private final double[][][] grams;

    /** ‖Hᵢ‖² at each frequency. */
    private final double[][] powers;

    private final double[] inverseNorms;
    private final double value;

    private Evaluation(DMatrixRMaj bank) {
      this.bank = bank;
      spectra = dft.transform(bank);
      grams = new double[spectra.length][][];
      powers = DoubleProducts.allocate(spectra.length, bank.numRows);
      inverseNorms = computeInverseNorms(bank.numRows);
      double sum = 0;
      for (int f = 0; f < spectra.length; f++) {
        sum += dft.getWeight(f) * normalizeAndSumPairs(f);
      }
      value = sum / bank.numRows;
    }

    double getValue() {
      return value;
    }

    /** ∇Ω, with one row per kernel. */
    DMatrixRMaj computeGradient() {
      double[] overlaps = new double[bank.numRows];
      double[][][] tangents = new double[spectra.length][][];
      for (int f = 0; f < spectra.length; f++) {
        // (G − HᵢHᵢᴴ) Hᵢ
        tangents[f] = DoubleProducts.multiply(grams[f], spectra[f]);
        for (int part = 0; part < spectra[f].length; part++) {
          addProducts(-1, powers[f], spectra[f][part], tangents[f][part]);
          addProducts(dft.getWeight(f), spectra[f][part], tangents[f][part], overlaps);
        }
      }
      for (int f = 0; f < spectra.length; f++) {
        for (int part = 0; part < spectra[f].length; part++) {
          // The normalisation removes the component along Hᵢ.
          addProducts(-1, overlaps, spectra[f][part], tangents[f][part]);
          scale(
              2 * dft.getWeight(f) * amplitudes[f] / bank.numRows, inverseNorms, tangents[f][part]);
        }
      }
      return dft.transformAdjoint(tangents);
    }

    private double[] computeInverseNorms(int kernelCount) {
      double[] energies = new double[kernelCount];
      for (int f = 0; f < spectra.length; f++) {
        for (double[] part : spectra[f]) {
          addProducts(dft.getWeight(f) * amplitudes[f] * amplitudes[f], part, part, energies);
        }
      }
      return Arrays.stream(energies)
          .map(energy -> energy > 0 ? 1 / Math.sqrt(energy) : 0)
          .toArray();
    }

    /** Returns Σ_{i&lt;j} |HᵢᴴHⱼ|² = (‖G‖² − Σᵢ ‖Hᵢ‖⁴) / 2 at frequency {@code f}. */
    private double normalizeAndSumPairs(int f) {
      for (double[] part : spectra[f]) {
        scale(amplitudes[f], inverseNorms, part);
        addProducts(1, part, part, powers[f]);
      }
      grams[f] = computeChannelGram(spectra[f]);
      double sum = -dot(powers[f], powers[f]);
      for (int row = 0; row < grams[f].length; row += 2) {
        sum += dot(grams[f][row], grams[f][row]);
      }
      return bank.numRows == 1 ? 0 : sum / 2;
    }
  }
}
