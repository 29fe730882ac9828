package org.kernelscope.tree.learn;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.KernelLayout;
import org.kernelscope.tree.TreePreset;
import org.kernelscope.tree.target.TargetAtom;

/** The parameters of a tree and of its learning problem. */
public final class TreeParameters {
  /** The paper's target. */
  public static final String CURVELETS = "curvelets";

  /** As a target, the bank of the Kernels view. */
  public static final String KERNELS = "kernels";

  /** As a target, a sparse dictionary for the open dataset. */
  public static final String DATASET = "dataset";

  /** As a tree, a separate chain for each target. */
  public static final String BRANCH = "branch";

  /** As a tree, one that is designed by clustering the targets' spectra. */
  public static final String CLUSTERED = "clustered";

  /** The optimisation algorithm. */
  public enum TreeSolverType implements HasDisplayName {
    LBFGS,
    PALM;

    @Override
    public String getDisplayName() {
      return this == LBFGS ? "L-BFGS" : name();
    }
  }

  /** The objective's input: an image and its codes, or the target atoms. */
  public enum FitMode {
    IMAGE,
    ATOMS
  }

  public static final Parameter<String> TARGET =
      new Parameter<>(
          "target",
          "",
          "Target",
          "curvelets; one of curvelet, gabor, cosine, sinc, mdct and chirp; or a .npy or image file of centred atoms",
          new ParameterType.StringType("a target’s name or a file"),
          CURVELETS);
  public static final Parameter<Optional<String>> TREE =
      Parameter.ofOptional(
          "tree",
          "Tree",
          "standard, compact, wide, binary, branch, clustered or a JSON file; selected for the target, unless set",
          new ParameterType.StringType("a tree’s name or a JSON file"));
  public static final Parameter<Optional<Double>> SHARING =
      Parameter.ofOptional(
          "sharing",
          "Sharing",
          "Of a clustered tree: 0 is one branch per atom, and 1 is a single trunk",
          new ParameterType.DoubleType(0, 1, 0.05, 1));
  public static final Parameter<Optional<Integer>> SUPPORT =
      Parameter.ofOptional(
          "support",
          "Support",
          "The taps along a side of each kernel; the tree’s own, unless set",
          new ParameterType.IntegerType(2, 17));
  public static final Parameter<Optional<Integer>> DEPTH =
      Parameter.ofOptional(
          "depth",
          "Depth",
          "The kernels in a branch; enough to cover the target, unless set",
          new ParameterType.IntegerType(1, 24));
  public static final Parameter<Optional<TreePreset.Dilation>> DILATION =
      Parameter.ofOptional(
          "dilation",
          "Dilation",
          "The dilation of a branch’s k-th kernel: k, a power of two, or 1",
          ParameterType.EnumType.of(TreePreset.Dilation.class));
  public static final Parameter<Optional<FitMode>> FIT =
      Parameter.ofOptional(
          "fit",
          "Fit",
          "Recovers the atoms from an image and its codes, as for the curvelets, or fits them directly",
          ParameterType.EnumType.of(FitMode.class));
  public static final Parameter<Optional<Integer>> GRID =
      Parameter.ofOptional(
          "grid",
          "Grid",
          "The side of the periodic grid or of a dataset’s crops; 128, or 512 for signals, unless set",
          new ParameterType.IntegerType(8, 4096));
  public static final Parameter<Integer> SPIKES =
      new Parameter<>(
          "spikes",
          "",
          "Spikes",
          "How many times each atom appears in the image",
          new ParameterType.IntegerType(1, 100_000),
          20);
  public static final Parameter<Optional<String>> CODES =
      Parameter.ofOptional(
          "codes",
          "Codes",
          "A .npy file of (leaves, N, N) codes, in place of random spikes",
          new ParameterType.StringType("a .npy file"));
  public static final Parameter<Double> NOISE =
      new Parameter<>(
          "noise",
          "",
          "Noise",
          "In dB below the image; ∞ is none",
          new ParameterType.DoubleType(1, Double.POSITIVE_INFINITY, 3, 60),
          Double.POSITIVE_INFINITY);
  public static final Parameter<Double> SPARSITY =
      new Parameter<>(
          "sparsity",
          "λ",
          "Sparsity",
          "Higher leaves fewer codes",
          new ParameterType.DoubleType(0.001, 100, 0.01, 1),
          0.1);
  public static final Parameter<Optional<Integer>> CROPS =
      Parameter.ofOptional(
          "crops",
          "Crops",
          "The pieces of the dataset that a dictionary learns from; 50,000 pixels’ worth, unless set",
          new ParameterType.IntegerType(1, 100_000));
  public static final Parameter<TreeSolverType> SOLVER =
      new Parameter<>(
          "solver",
          "",
          "Solver",
          "PALM is the paper’s; L-BFGS gets further, sooner",
          ParameterType.EnumType.of(TreeSolverType.class),
          TreeSolverType.LBFGS);
  public static final Parameter<Optional<Integer>> ITERATIONS =
      Parameter.ofOptional(
          "iterations",
          "Iterations",
          "At most; 300 gradients or sweeps, or 50 rounds for a dictionary, unless set",
          new ParameterType.IntegerType(0, 20_000));
  public static final Parameter<Integer> MOVE_TAPS =
      new Parameter<>(
          "move-taps",
          "",
          "Tap moves",
          "Passes after the fit, in which each kernel may move one tap",
          new ParameterType.IntegerType(0, 100),
          0);
  public static final Parameter<Optional<Integer>> STARTS =
      Parameter.ofOptional(
          "starts",
          "Starts",
          "Random starts, of which the best is kept; 5 for atoms other than the curvelets, unless set",
          new ParameterType.IntegerType(1, 20));

  public static final List<Parameter<?>> ALL =
      List.of(
          TARGET,
          KernelLayout.PARAMETER,
          KernelLayout.TENSOR,
          TREE,
          SHARING,
          SUPPORT,
          DEPTH,
          DILATION,
          FIT,
          GRID,
          SPIKES,
          CODES,
          NOISE,
          SPARSITY,
          CROPS,
          SOLVER,
          ITERATIONS,
          MOVE_TAPS,
          STARTS);

  private TreeParameters() {}

  /** The constant that a name stands for, in any letter case. */
  public static <E extends Enum<E>> Optional<E> findConstant(Class<E> type, String name) {
    return ParameterType.EnumType.of(type).parse(name);
  }

  /** Returns true if the settings select dictionary learning. */
  public static boolean isDictionary(Settings settings) {
    return DATASET.equalsIgnoreCase(settings.get(TARGET));
  }

  /** Returns true if the settings select the paper's target. */
  public static boolean isCurvelets(Settings settings) {
    return CURVELETS.equalsIgnoreCase(settings.get(TARGET));
  }

  /** Whether they ask for a separate chain for each target. */
  public static boolean isBranch(Settings settings) {
    return BRANCH.equalsIgnoreCase(resolveTreeName(settings));
  }

  /** Whether the tree is designed from the targets. */
  public static boolean isClustered(Settings settings) {
    return CLUSTERED.equalsIgnoreCase(resolveTreeName(settings));
  }

  /**
   * Returns the tree's name or file. The default for a user's atoms is {@code clustered}, unless a
   * parameter of a branch is set.
   */
  public static String resolveTreeName(Settings settings) {
    boolean branch =
        findConstant(TargetAtom.class, settings.get(TARGET)).isPresent()
            || settings.differsIn(Settings.DEFAULTS, List.of(DEPTH, DILATION));
    String defaultName =
        isCurvelets(settings)
            ? "standard"
            : isDictionary(settings) ? "binary" : branch ? BRANCH : CLUSTERED;
    return settings.get(TREE).orElse(defaultName);
  }

  /**
   * The specified mode, or else {@code IMAGE} for the curvelets or if codes, spikes or noise are
   * set.
   */
  public static FitMode resolveFitMode(Settings settings) {
    boolean image =
        isCurvelets(settings)
            || settings.differsIn(Settings.DEFAULTS, List.of(CODES, SPIKES, NOISE));
    return settings.get(FIT).orElse(image ? FitMode.IMAGE : FitMode.ATOMS);
  }

  /** Whether a parameter has any effect under these settings. */
  public static boolean isApplicable(Parameter<?> parameter, Settings settings) {
    boolean dictionary = isDictionary(settings);
    boolean branch = isBranch(settings);
    boolean image = !dictionary && resolveFitMode(settings) == FitMode.IMAGE;
    return Map.<List<Parameter<?>>, Boolean>of(
            List.of(SUPPORT),
            branch
                || isClustered(settings)
                || findConstant(TreePreset.class, resolveTreeName(settings)).isPresent(),
            List.of(SHARING),
            isClustered(settings),
            List.of(DEPTH, DILATION),
            branch,
            List.of(CODES, NOISE),
            image,
            List.of(SPIKES),
            image && settings.get(CODES).isEmpty(),
            List.of(SPARSITY, CROPS),
            dictionary,
            List.of(FIT, SOLVER, MOVE_TAPS),
            !dictionary,
            List.of(STARTS),
            !dictionary && !isCurvelets(settings))
        .entrySet()
        .stream()
        .allMatch(rule -> rule.getValue() || !rule.getKey().contains(parameter));
  }
}
