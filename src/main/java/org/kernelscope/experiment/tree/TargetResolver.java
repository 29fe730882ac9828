package org.kernelscope.experiment.tree;

import static org.kernelscope.tree.learn.TreeParameters.GRID;
import static org.kernelscope.tree.learn.TreeParameters.TARGET;

import java.util.List;
import java.util.Optional;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.source.FileLister;
import org.kernelscope.experiment.tree.inputs.AtomReader;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.learn.TreeLimits;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.target.Curvelets;
import org.kernelscope.tree.target.TargetAtom;

/** Loads and validates the target atoms that the settings name, and selects their grid. */
final class TargetResolver {
  private TargetResolver() {}

  static Curvelets selectCurvelets(ConvolutionalTree shape) {
    return shape.leaves().size() == Curvelets.WIDE.atomCount()
        ? Curvelets.WIDE
        : Curvelets.STANDARD;
  }

  static List<CenteredGrid> loadTargets(
      Settings settings,
      Optional<Integer> gridSize,
      TreeInputs inputs,
      WorkerPool workers,
      CancellationToken cancellation) {
    String target = settings.get(TARGET);
    Optional<TargetAtom> waveform = TreeParameters.findConstant(TargetAtom.class, target);
    if (waveform.isPresent()) {
      boolean signal = waveform.get().isSignal();
      int length = gridSize.orElse(getDefaultGridSize(signal));
      TreeLimits.checkGridSize(new Size2D(signal ? 1 : length, length));
      return List.of(waveform.get().createAtom(length));
    }
    if (TreeParameters.KERNELS.equalsIgnoreCase(target)) {
      return AtomReader.of(
          inputs
              .bank()
              .orElseThrow(() ->
                  new InvalidInputException(
                      "No bank has been learned here. Give a kernels.npy file as the target.")));
    }
    if (FileLister.findExistingPath(target).isEmpty()) {
      throw new InvalidInputException(
          "There is no target or file “"
              + target
              + "”: use curvelets, curvelet, gabor, cosine, sinc, mdct, chirp or a file.");
    }
    return AtomReader.readAtoms(target, settings, new ExecutionContext(workers, cancellation));
  }

  static int getDefaultGridSize(boolean signals) {
    return signals ? 512 : 128;
  }

  static Size2D resolveGrid(Size2D atom, Optional<Integer> requestedSize) {
    boolean signals = atom.height() == 1;
    int gridSize =
        requestedSize.orElse(
            Math.max(getDefaultGridSize(signals), Math.max(atom.height(), atom.width())));
    var grid = new Size2D(signals ? 1 : gridSize, gridSize);
    if (!atom.fitsIn(grid)) {
      throw new InvalidInputException(
          "The targets are " + atom + ", which a grid of " + gridSize + " cannot hold.");
    }
    TreeLimits.checkGridSize(grid);
    return grid;
  }

  static void checkLeafCount(Settings settings, ConvolutionalTree shape, List<CenteredGrid> atoms) {
    int leafCount = shape.leaves().size();
    if (leafCount != atoms.size()) {
      throw new InvalidInputException(
          "The tree “%s” has %s, but “%s” has %s, and each leaf builds one. The trees “clustered” and “branch” suit any target."
              .formatted(
                  TreeParameters.resolveTreeName(settings),
                  leafCount == 1 ? "1 leaf" : leafCount + " leaves",
                  settings.get(TARGET),
                  TreeParameters.isCurvelets(settings)
                      ? "25 or 49 atoms"
                      : NumberFormats.formatCount(atoms.size(), "atom")));
    }
  }

  static void checkNonZero(Settings settings, List<CenteredGrid> atoms) {
    for (int f = 0; f < atoms.size(); f++) {
      if (atoms.get(f).energy() < Double.MIN_NORMAL) {
        throw new InvalidInputException(
            "Atom %d of “%s” is zero all over a grid of %d, so there is nothing to fit."
                .formatted(f + 1, settings.get(TARGET), settings.get(GRID).orElseThrow()));
      }
    }
  }
}
