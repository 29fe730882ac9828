package org.kernelscope.transform;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.solve.PreparedImages;
import org.kernelscope.transform.solve.TransformLearner;

/** Short ways to run the learner in tests. */
public final class TransformFixtures {
  public static final WorkerPool WORKERS = WorkerPool.forAllProcessors();

  private TransformFixtures() {}

  public static PreparedImages prepareImages(ImageStack images) {
    return new PreparedImages(images, WORKERS, CancellationToken.NEVER);
  }

  public static TransformLearner createLearner(ImageStack images, Settings settings) {
    return new TransformLearner(prepareImages(images), settings, WORKERS);
  }

  public static TransformLearner createLearner(
      ImageStack images, Settings settings, KernelBank initialBank) {
    return new TransformLearner(prepareImages(images), settings, WORKERS, initialBank);
  }

  /** Parses options such as "beta=2 size=3". */
  public static Settings parseSettings(String options) {
    Settings settings = Settings.DEFAULTS;
    for (String option : options.strip().split(" +", -1)) {
      for (Parameter<?> parameter : TransformParameters.ALL) {
        if (option.startsWith(parameter.key() + "=")) {
          settings = applyOption(settings, parameter, option.substring(option.indexOf('=') + 1));
        }
      }
    }
    return settings;
  }

  public static TransformSnapshot runToCompletion(ImageStack images, String options) {
    return createLearner(images, parseSettings(options)).runToCompletion(CancellationToken.NEVER);
  }

  private static <T> Settings applyOption(Settings settings, Parameter<T> parameter, String text) {
    return TransformParameters.applyChange(settings, parameter, parameter.parse(text));
  }

  /** The Frobenius distance, relative to the second bank. */
  public static double relativeDistance(KernelBank bank, KernelBank expected) {
    double[] a = bank.toArray();
    double[] b = expected.toArray();
    return norm(IntStream.range(0, a.length).mapToDouble(i -> a[i] - b[i]).toArray()) / norm(b);
  }

  static double norm(double[] values) {
    return Math.sqrt(Arrays.stream(values).map(value -> value * value).sum());
  }
}
