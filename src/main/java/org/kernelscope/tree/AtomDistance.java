package org.kernelscope.tree;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Patch;

/** The distances ‖H_f − T_f‖ of a composer's atoms from targets on a periodic grid. */
public final class AtomDistance {
  private final AtomComposer composer;
  private final List<CenteredGrid> targets;

  /** By leaf, the target in the layout of the leaf's patch. */
  private final double[][] samples;

  public AtomDistance(AtomComposer composer, List<CenteredGrid> targets) {
    this.composer = composer;
    this.targets = targets;
    samples = new double[targets.size()][];
    Arrays.setAll(samples, f -> composer.getAtomPatch(f).samplePeriodic(targets.get(f)));
  }

  /** Whether an atom is larger than the grid, which {@link #evaluate} does not support. */
  public boolean hasWrapAround() {
    return IntStream.range(0, samples.length)
        .anyMatch(f -> !composer.getAtomPatch(f).fitsIn(targets.get(f).extent()));
  }

  /** Returns Σ ‖H_f − T_f‖² at {@code weights}, and fills in its gradient. */
  public double evaluate(double[] weights, double[] gradient) {
    composer.compose(weights);
    double cost = 0;
    for (int f = 0; f < samples.length; f++) {
      cost += computeSquaredError(f);
      composer.getAtomPatch(f).setGradient(2);
      composer.getAtomPatch(f).addToGradient(-2, samples[f]);
    }
    composer.backpropagate(gradient);
    return cost;
  }

  /** Returns the signal-to-noise ratio in dB of each of the composer's current atoms. */
  public double[] computeSnrs() {
    double[] snrs = new double[samples.length];
    for (int f = 0; f < snrs.length; f++) {
      double relativeError = computeSquaredError(f) / targets.get(f).energy();
      snrs[f] = -10 * Math.log10(Math.max(relativeError, Math.ulp(1.0)));
    }
    return snrs;
  }

  private double computeSquaredError(int f) {
    Patch atom = composer.getAtomPatch(f);
    Size2D grid = targets.get(f).extent();
    double atomEnergy =
        atom.fitsIn(grid)
            ? atom.computeEnergy()
            : composer.getComposition(composer.getShape().leaves().get(f)).wrapped(grid).energy();
    return Math.max(0, atomEnergy - 2 * atom.dot(samples[f]) + targets.get(f).energy());
  }
}
