package org.kernelscope.benchmark;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.experiment.tree.TreeFixtures;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.TreePreset;
import org.kernelscope.tree.TreeTransform;
import org.kernelscope.tree.learn.TreeLearner;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.tree.solve.PalmSolver;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Convolutional trees on one thread: the two solvers, the fast transform and a dictionary. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 2, time = 1)
@Fork(1)
@State(Scope.Thread)
public class TreeBenchmark {
  private final TreeRunConfig experiment = TreeFixtures.createReferenceConfig();
  private final TreeRunConfig dictionary =
      TreeFixtures.createDictionaryConfig(TreeFixtures.loadCameraCrop(0));
  private final PalmSolver palm =
      new PalmSolver(experiment.problem(), experiment.initialTrees().getFirst());

  /** The standard tree with dense codes. */
  @State(Scope.Thread)
  public static class Dense {
    @Param({"128", "256", "512", "1024"})
    public int side;

    private TreeTransform transform;
    private float[][] codes;
    private float[] image;

    @org.openjdk.jmh.annotations.Setup
    public void prepare() {
      var random = new SplittableRandom(1);
      Size2D grid = Size2D.square(side);
      transform =
          new TreeTransform(
              TreePreset.STANDARD.createTree(Size2D.square(5)).withRandomWeights(1, 1, random),
              grid);
      codes =
          Stream.generate(() -> CenteredGrid.of(grid, (_, _) -> random.nextDouble()).toFloats())
              .limit(25)
              .toArray(float[][]::new);
      image = new float[side * side];
    }
  }

  /** With the SNR measured after every step, as in a real run. */
  @Benchmark
  public TreeSnapshot fitTo23Point5Decibels() {
    var learner = new TreeLearner(experiment, TreeFixtures.WORKERS);
    do {
      learner.step(CancellationToken.NEVER);
    } while (learner.getSnapshot().lastStats().orElseThrow().snrMean() < 23.5);
    return learner.getSnapshot();
  }

  @Benchmark
  public ConvolutionalTree palmSweep() {
    palm.step(CancellationToken.NEVER);
    return palm.tree();
  }

  @Benchmark
  public float[] apply(Dense dense) {
    dense.transform.synthesize(dense.codes, dense.image);
    return dense.image;
  }

  @Benchmark
  public TreeSnapshot learnDictionary() {
    return TreeFixtures.learn(dictionary);
  }
}
