package org.kernelscope.experiment.tree;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.NpyArray;
import org.kernelscope.experiment.tree.inputs.CropSampler;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseCodes;
import org.kernelscope.tree.TreePreset;
import org.kernelscope.tree.learn.TreeLearner;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.tree.solve.TreeProblem;

/** Runs for tests and benchmarks, from options written as "key=value". */
public final class TreeFixtures {
  public static final WorkerPool WORKERS = new WorkerPool(2);

  private TreeFixtures() {}

  public static Settings parseSettings(String... options) {
    Settings settings = Settings.DEFAULTS;
    for (String option : options) {
      String[] parts = option.split("=", 2);
      Parameter<?> parameter =
          TreeParameters.ALL.stream()
              .filter(p -> p.key().equals(parts[0]))
              .findFirst()
              .orElse(Parameter.SEED);
      settings = settings.withText(parameter, parts[1]);
    }
    return settings;
  }

  public static TreeRunConfig createConfig(String... options) {
    return TreeRunConfigFactory.create(
        parseSettings(options), TreeInputs.NONE, WORKERS, CancellationToken.NEVER);
  }

  public static TreeSnapshot learn(TreeRunConfig config) {
    return new TreeLearner(config, WORKERS).runToCompletion(CancellationToken.NEVER);
  }

  public static TreeSnapshot learn(String... options) {
    return learn(createConfig(options));
  }

  /** The standard experiment on spikes from a Lehmer generator, which any language can repeat. */
  public static TreeRunConfig createReferenceConfig(String... options) {
    TreeRunConfig defaultConfig = createConfig(options);
    List<CenteredGrid> targets = defaultConfig.problem().targets();
    int n = defaultConfig.problem().grid().width();
    var draws =
        java.util.stream.LongStream.iterate(1, s -> 48_271 * s % Integer.MAX_VALUE)
            .skip(1)
            .iterator();
    float[][] maps = new float[targets.size()][n * n];
    for (float[] map : maps) {
      for (int spike = 0; spike < 20; spike++) {
        int pixel = (int) (draws.nextLong() % n * n + draws.nextLong() % n);
        map[pixel] += draws.nextLong() % 2 == 0 ? 1 : -1;
      }
    }
    SparseCodes codes = SparseCodes.of(Size2D.square(n), maps);
    return new TreeRunConfig(
        defaultConfig.requestedSettings(),
        defaultConfig.settings(),
        new TreeProblem(targets, List.of(new CodedImage(codes.synthesize(targets), codes))),
        defaultConfig.initialTrees(),
        defaultConfig.scales(),
        true,
        List.of());
  }

  /**
   * The detail in one of two crops of scikit-image's camera photograph (Lav Varshney, CC0), with
   * codes of zeros. Their corners are at (80, 170) and (300, 220).
   */
  public static CodedImage loadCameraCrop(int crop) {
    double[] both =
        NpyArray.read("camera", TreeFixtures.class.getResourceAsStream("camera.npy")).values();
    Size2D size = Size2D.square(128);
    CenteredGrid image =
        CenteredGrid.wrap(size, Arrays.copyOfRange(both, crop * 128 * 128, (crop + 1) * 128 * 128));
    return new CodedImage(CropSampler.highPass(image.times(1 / 255.0)), new SparseCodes(size, 16));
  }

  /** Dictionary learning on one scene. */
  public static TreeRunConfig createDictionaryConfig(CodedImage codedImage) {
    ConvolutionalTree start =
        TreePreset.BINARY
            .createTree(Size2D.square(3))
            .withRandomWeights(1, 0.1, new SplittableRandom(1));
    Settings settings = parseSettings("target=dataset", "iterations=50");
    return new TreeRunConfig(
        settings,
        settings,
        new TreeProblem(List.of(), List.of(codedImage)),
        List.of(start),
        List.of(),
        true,
        List.of());
  }
}
