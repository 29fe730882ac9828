package org.kernelscope.experiment.tree;

import static org.kernelscope.tree.learn.TreeParameters.DEPTH;
import static org.kernelscope.tree.learn.TreeParameters.DILATION;
import static org.kernelscope.tree.learn.TreeParameters.SUPPORT;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.source.FileLister;
import org.kernelscope.experiment.tree.inputs.TreeJsonCodec;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.TreePreset;
import org.kernelscope.tree.learn.TreeParameters;

/** Chooses the tree that the settings name. Its weights are zeros unless a file gave some. */
final class TreeFactory {
  /** Atoms up to this radius are built of undilated 3 × 3 kernels. */
  private static final int SMALL_RADIUS = 7;

  private static final int DEFAULT_DEPTH = 7;
  private static final int DEFAULT_SIGNAL_DEPTH = 10;

  private TreeFactory() {}

  /** Fills in the unset support, depth and dilation of a branch from the atom size. */
  static Settings withBranchDefaults(Settings settings, Size2D atom) {
    boolean signals = atom.height() == 1;
    int radius = Math.max(atom.height(), atom.width()) / 2;
    boolean small = radius <= SMALL_RADIUS;
    int support = settings.get(SUPPORT).orElse(small ? 3 : signals ? 9 : 5);
    TreePreset.Dilation dilation =
        settings
            .get(DILATION)
            .orElse(small ? TreePreset.Dilation.NONE : TreePreset.Dilation.LINEAR);
    int maxDepth = small ? SMALL_RADIUS : signals ? DEFAULT_SIGNAL_DEPTH : DEFAULT_DEPTH;
    // Adds one kernel to the minimum that covers the atom, which has too few taps to fit it.
    int coveringDepth =
        IntStream.range(1, maxDepth)
            .filter(k ->
                TreePreset.createChains(1, k, new Size2D(1, support), dilation)
                        .supportRadius()
                        .column()
                    >= radius)
            .findFirst()
            .orElse(maxDepth);
    int depth = settings.get(DEPTH).orElse(radius >= 32 ? maxDepth : coveringDepth + 1);
    return settings
        .with(SUPPORT, Optional.of(support))
        .with(DILATION, Optional.of(dilation))
        .with(DEPTH, Optional.of(depth));
  }

  /** Uses the preset's support if none is set. */
  static Settings withPresetSupport(Settings settings) {
    return settings.with(
        SUPPORT,
        settings
            .get(SUPPORT)
            .or(() ->
                TreeParameters.findConstant(
                        TreePreset.class, TreeParameters.resolveTreeName(settings))
                    .map(TreePreset::kernelSize)));
  }

  /** The settings must have been completed by the methods above. */
  static ConvolutionalTree of(Settings settings, boolean signals, int branchCount) {
    String name = TreeParameters.resolveTreeName(settings);
    Optional<TreePreset> shape = TreeParameters.findConstant(TreePreset.class, name);
    if (shape.isEmpty() && !TreeParameters.isBranch(settings)) {
      return fromFile(name, signals);
    }
    int kernelSize = settings.get(SUPPORT).orElseThrow();
    var taps = new Size2D(signals ? 1 : kernelSize, kernelSize);
    ConvolutionalTree tree =
        shape
            .map(preset -> preset.createTree(taps))
            .orElseGet(() ->
                TreePreset.createChains(
                    branchCount,
                    settings.get(DEPTH).orElseThrow(),
                    taps,
                    settings.get(DILATION).orElseThrow()));
    return withZeroWeights(tree);
  }

  /** Zero weights mark a tree that has no starting point of its own. */
  static ConvolutionalTree withZeroWeights(ConvolutionalTree tree) {
    return tree.withKernels(e -> tree.kernel(e).times(0));
  }

  private static ConvolutionalTree fromFile(String name, boolean signals) {
    Path file =
        FileLister.findExistingPath(name)
            .filter(Files::isRegularFile)
            .orElseThrow(() ->
                new InvalidInputException(
                    "There is no tree or file “"
                        + name
                        + "”: use standard, compact, wide, binary, branch, clustered or a JSON file."));
    ConvolutionalTree tree = TreeJsonCodec.read(file);
    if (signals && tree.supportRadius().row() > 0) {
      throw new InvalidInputException(name + " has taps off row 0, so it cannot build signals.");
    }
    return tree;
  }
}
