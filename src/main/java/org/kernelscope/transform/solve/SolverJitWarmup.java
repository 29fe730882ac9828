package org.kernelscope.transform.solve;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.numeric.Convolution;
import org.kernelscope.numeric.ForwardPass;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.PatchGramMatrix;
import org.kernelscope.numeric.PatchMatrix;
import org.kernelscope.numeric.Region;
import org.kernelscope.numeric.matrix.DoubleProducts;

/**
 * Runs a small problem during startup so that the JIT compiles the vector loops, which are about a
 * hundred times slower when interpreted.
 */
public final class SolverJitWarmup {
  private static final int IMAGES = 16;

  /** Short loops make the JIT compile each method once, not also for on-stack replacement. */
  private static final Size2D SIZE = Size2D.square(3);

  private static final int KERNEL_COUNT = 4;
  private static final int MATRIX_SIZE = 12;
  private static final int ITERATIONS = 150;
  private static final AtomicBoolean BEGUN = new AtomicBoolean();

  private SolverJitWarmup() {}

  /** Returns at once. The first call takes one thread for a few tenths of a second. */
  public static void begin() {
    if (!BEGUN.getAndSet(true)) {
      Thread.ofPlatform().name("warm-up").daemon().start(SolverJitWarmup::run);
    }
  }

  /** Returns small noise images from a fixed seed. */
  private static ImageStack createNoise() {
    var random = new Random(0);
    float[][] noise = new float[IMAGES][(int) SIZE.area()];
    for (float[] image : noise) {
      IntStream.range(0, image.length).forEach(i -> image[i] = random.nextFloat());
    }
    return ImageStack.wrap(SIZE, 1, noise);
  }

  private static void run() {
    try (var one = new WorkerPool(1)) {
      var patches =
          new PatchMatrix(
              createNoise(),
              Region.covering(SIZE),
              new ImageStatistics(0.5, 0.3),
              SIZE,
              Padding.MIRROR);
      double[] bank = new double[KERNEL_COUNT * patches.tapCount()];
      Arrays.fill(bank, 0.2);
      var convolution = new Convolution(patches, bank);
      for (int i = 0; i < ITERATIONS; i++) {
        PatchGramMatrix.of(patches, true, one, CancellationToken.NEVER);
      }
      for (int i = 0; i < ITERATIONS; i++) {
        ForwardPass.compute(convolution, 0.5, null, one, CancellationToken.NEVER);
      }
      double[][] matrix = DoubleProducts.allocate(MATRIX_SIZE, MATRIX_SIZE);
      for (int i = 0; i < ITERATIONS; i++) {
        DoubleProducts.multiply(matrix, matrix);
      }
    }
  }
}
