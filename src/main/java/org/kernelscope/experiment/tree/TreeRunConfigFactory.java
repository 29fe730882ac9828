package org.kernelscope.experiment.tree;

import static org.kernelscope.tree.learn.TreeParameters.GRID;
import static org.kernelscope.tree.learn.TreeParameters.ITERATIONS;
import static org.kernelscope.tree.learn.TreeParameters.STARTS;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.tree.inputs.AtomReader;
import org.kernelscope.experiment.tree.inputs.CropSampler;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseCodes;
import org.kernelscope.tree.design.SharingPoint;
import org.kernelscope.tree.design.TreeDesign;
import org.kernelscope.tree.learn.TreeLimits;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.tree.solve.TreeProblem;
import org.kernelscope.tree.target.Curvelets;

/** Builds the problem and the initial trees that the settings define. */
public final class TreeRunConfigFactory {
  /** The norm of every target. It is small so that the unit ball only fixes the kernels' scales. */
  public static final double AMPLITUDE = 0.01;

  private static final double START_NOISE = 0.1;

  /** The atom side length that determines a dictionary's branches. */
  private static final int DICTIONARY_ATOM_SIZE = 15;

  private static final int DICTIONARY_BRANCHES = 16;

  /** A tree's supports, and the settings with the values that its design resolved. */
  private record TreeShape(
      Settings settings, ConvolutionalTree tree, List<SharingPoint> sharingCurve) {}

  private TreeRunConfigFactory() {}

  /** Throws an {@link InvalidInputException} that names the cause if the settings cannot run. */
  public static TreeRunConfig create(
      Settings settings, TreeInputs inputs, WorkerPool workers, CancellationToken cancellation) {
    return TreeParameters.isDictionary(settings)
        ? createDictionaryConfig(
            settings,
            inputs
                .images()
                .orElseThrow(
                    () -> new InvalidInputException("A dictionary needs a dataset to learn from.")))
        : createTargetConfig(settings, inputs, workers, cancellation);
  }

  private static TreeRunConfig createDictionaryConfig(
      Settings requestedSettings, ImageStack images) {
    if (TreeParameters.isClustered(requestedSettings)) {
      throw new InvalidInputException(
          "The tree “clustered” is designed from target atoms, and a dictionary has none. Use binary, branch or a JSON file.");
    }
    boolean signals = images.isOneDimensional();
    int gridSize = requestedSettings.get(GRID).orElse(TargetResolver.getDefaultGridSize(signals));
    var size = new Size2D(Math.min(gridSize, images.height()), Math.min(gridSize, images.width()));
    int count =
        requestedSettings
            .get(TreeParameters.CROPS)
            .orElse(CropSampler.getDefaultCount(images, size));
    Settings settings =
        resolveDefaults(
                requestedSettings,
                new Size2D(signals ? 1 : DICTIONARY_ATOM_SIZE, DICTIONARY_ATOM_SIZE),
                gridSize,
                50)
            .with(TreeParameters.CROPS, Optional.of(count));
    ConvolutionalTree shape = TreeFactory.of(settings, signals, DICTIONARY_BRANCHES);
    TreeLimits.checkLimits(shape, size, 1, count);
    CropSampler.Crops crops =
        CropSampler.sampleCrops(images, size, count, createRandom(settings, 0));
    List<CodedImage> codedImages =
        crops.details().stream()
            .map(crop -> new CodedImage(crop, new SparseCodes(size, shape.leaves().size())))
            .toList();
    return new TreeRunConfig(
        requestedSettings,
        settings,
        new TreeProblem(List.of(), codedImages),
        createInitialTrees(settings, shape, 1),
        shape.leaves().stream().map(_ -> crops.scale()).toList(),
        true,
        List.of());
  }

  private static TreeRunConfig createTargetConfig(
      Settings requestedSettings,
      TreeInputs inputs,
      WorkerPool workers,
      CancellationToken cancellation) {
    boolean fromImage =
        TreeParameters.resolveFitMode(requestedSettings) == TreeParameters.FitMode.IMAGE;
    Optional<SparseCodes> codes =
        requestedSettings
            .get(TreeParameters.CODES)
            .filter(_ -> fromImage)
            .map(AtomReader::readCodes);
    Optional<Integer> gridSize =
        requestedSettings.get(GRID).or(() -> codes.map(inputCodes -> inputCodes.grid().width()));
    boolean curvelets = TreeParameters.isCurvelets(requestedSettings);
    List<CenteredGrid> inputAtoms =
        curvelets
            ? List.of()
            : TargetResolver.loadTargets(
                requestedSettings, gridSize, inputs, workers, cancellation);
    Size2D size =
        curvelets
            ? Size2D.square(gridSize.orElse(TargetResolver.getDefaultGridSize(false)))
            : inputAtoms.getFirst().extent();
    Size2D grid = TargetResolver.resolveGrid(size, gridSize);

    Settings settings =
        resolveDefaults(
            withSingleAtomDefault(requestedSettings, inputAtoms), size, grid.width(), 300);
    Optional<ConvolutionalTree> namedShape =
        TreeParameters.isClustered(settings)
            ? Optional.empty()
            : Optional.of(
                TreeFactory.of(
                    settings,
                    grid.height() == 1,
                    curvelets ? Curvelets.STANDARD.atomCount() : inputAtoms.size()));
    int startCount = settings.get(STARTS).orElseThrow();
    namedShape.ifPresent(tree -> TreeLimits.checkLimits(tree, grid, startCount, 1));
    List<CenteredGrid> atoms =
        curvelets
            ? namedShape
                .map(TargetResolver::selectCurvelets)
                .orElse(Curvelets.STANDARD)
                .createAtoms(grid.width())
                .toList()
            : inputAtoms;
    if (namedShape.isPresent()) {
      TargetResolver.checkLeafCount(settings, namedShape.get(), atoms);
    }
    TargetResolver.checkNonZero(settings, atoms);
    cancellation.throwIfCancelled();
    List<CenteredGrid> targets = scaleTargets(atoms, grid);
    List<CodedImage> codedImages =
        fromImage ? List.of(createCodedImage(settings, targets, codes)) : List.of();
    TreeShape shape =
        namedShape.isPresent()
            ? new TreeShape(settings, namedShape.get(), List.of())
            : designShape(settings, targets, new ExecutionContext(workers, cancellation));
    return new TreeRunConfig(
        requestedSettings,
        shape.settings(),
        new TreeProblem(targets, codedImages),
        createInitialTrees(settings, shape.tree(), AMPLITUDE),
        atoms.stream().map(atom -> atom.norm() / AMPLITUDE).toList(),
        true,
        shape.sharingCurve());
  }

  /** A single atom has nothing to share, so its default tree is a branch. */
  private static Settings withSingleAtomDefault(Settings settings, List<CenteredGrid> atoms) {
    return atoms.size() == 1
            && settings.get(TreeParameters.TREE).isEmpty()
            && TreeParameters.isClustered(settings)
        ? settings.with(TreeParameters.TREE, Optional.of(TreeParameters.BRANCH))
        : settings;
  }

  private static TreeShape designShape(
      Settings settings, List<CenteredGrid> targets, ExecutionContext context) {
    TreeDesign design =
        TreeDesignCache.getDesign(targets, settings.get(TreeParameters.SUPPORT), context);
    double sharing = settings.get(TreeParameters.SHARING).orElse(design.getDefaultSharing());
    ConvolutionalTree tree = TreeFactory.withZeroWeights(design.createTree(sharing));
    TreeLimits.checkLimits(
        tree, targets.getFirst().extent(), settings.get(STARTS).orElseThrow(), 1);
    return new TreeShape(
        settings
            .with(TreeParameters.SHARING, Optional.of(sharing))
            .with(TreeParameters.SUPPORT, Optional.of(design.getKernelSize())),
        tree,
        design.getCurve());
  }

  /** Returns the targets that the value {@code curvelets} defines for {@code shape}. */
  public static List<CenteredGrid> createCurveletTargets(ConvolutionalTree shape, Size2D grid) {
    return scaleTargets(
        TargetResolver.selectCurvelets(shape).createAtoms(grid.width()).toList(), grid);
  }

  private static List<CenteredGrid> scaleTargets(List<CenteredGrid> atoms, Size2D grid) {
    return atoms.stream().map(atom -> atom.cropped(grid).times(AMPLITUDE / atom.norm())).toList();
  }

  private static Settings resolveDefaults(
      Settings requestedSettings, Size2D atom, int gridSize, int iterations) {
    Settings settings =
        TreeParameters.isBranch(requestedSettings)
            ? TreeFactory.withBranchDefaults(requestedSettings, atom)
            : TreeFactory.withPresetSupport(requestedSettings);
    return settings
        .with(GRID, Optional.of(gridSize))
        .with(
            STARTS,
            Optional.of(
                TreeParameters.isApplicable(STARTS, requestedSettings)
                    ? requestedSettings.get(STARTS).orElse(5)
                    : 1))
        .with(ITERATIONS, Optional.of(requestedSettings.get(ITERATIONS).orElse(iterations)));
  }

  private static CodedImage createCodedImage(
      Settings settings, List<CenteredGrid> targets, Optional<SparseCodes> inputCodes) {
    Size2D grid = targets.getFirst().extent();
    int spikeCount = settings.get(TreeParameters.SPIKES);
    if (inputCodes.isEmpty() && spikeCount > grid.area()) {
      throw new InvalidInputException(
          "A grid of "
              + grid
              + " has no room for "
              + NumberFormats.formatCount(spikeCount, "spike")
              + ".");
    }
    SparseCodes codes =
        inputCodes.orElseGet(
            () -> SparseCodes.random(grid, targets.size(), spikeCount, createRandom(settings, 0)));
    if (codes.leafCount() != targets.size() || !codes.grid().equals(grid)) {
      throw new InvalidInputException(
          "The codes are %s of %s, but this tree needs %d of %s."
              .formatted(
                  NumberFormats.formatCount(codes.leafCount(), "map"),
                  codes.grid(),
                  targets.size(),
                  grid));
    }
    if (codes.nonZeroCount() == 0) {
      throw new InvalidInputException(
          "Every code is zero, so the image is blank and there is nothing to fit.");
    }
    CenteredGrid image = codes.synthesize(targets);
    if (settings.get(TreeParameters.NOISE).isInfinite()) {
      return new CodedImage(image, codes);
    }
    RandomGenerator random = createRandom(settings, 1);
    CenteredGrid noise = CenteredGrid.of(grid, (_, _) -> random.nextGaussian());
    double level = Math.pow(10, -settings.get(TreeParameters.NOISE) / 20);
    return new CodedImage(image.plus(level * image.norm() / noise.norm(), noise), codes);
  }

  /** Noise breaks the symmetry between kernels. The curvelets need none, and fit worse with it. */
  private static List<ConvolutionalTree> createInitialTrees(
      Settings settings, ConvolutionalTree shape, double leafNorm) {
    if (shape.kernels().stream().allMatch(kernel -> kernel.norm() > 0)) {
      return List.of(shape.balanced());
    }
    double noise = TreeParameters.isCurvelets(settings) ? 0 : START_NOISE;
    return IntStream.range(0, settings.get(STARTS).orElseThrow())
        .mapToObj(i -> shape.withRandomWeights(leafNorm, noise, createRandom(settings, 2 + i)))
        .toList();
  }

  /** Each use has a separate random stream, so that one setting cannot change another's values. */
  private static RandomGenerator createRandom(Settings settings, int stream) {
    return new SplittableRandom(((long) stream << Integer.SIZE) + settings.get(Parameter.SEED))
        .split();
  }
}
