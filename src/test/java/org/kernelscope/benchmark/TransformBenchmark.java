package org.kernelscope.benchmark;

import java.util.concurrent.TimeUnit;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.DatasetLoader;
import org.kernelscope.numeric.Convolution;
import org.kernelscope.numeric.ForwardPass;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStackFixtures;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.PatchMatrix;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.transform.TransformSnapshot;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One pass, a whole run, and the flop rate of passes of other shapes. */
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class TransformBenchmark {
  /** The default bank on any dataset: {@code -p data=FILE}. */
  @State(Scope.Benchmark)
  public static class OnData {
    @Param("sample:fashion")
    public String data;

    private ImageStack images;
    private Convolution convolution;

    @Setup
    public void open() {
      images =
          DatasetLoader.open(
                  data,
                  Settings.DEFAULTS,
                  TransformFixtures.WORKERS,
                  CancellationToken.NEVER,
                  ProgressListener.NONE)
              .images();
      convolution = createConvolution(images, BankShape.of(Settings.DEFAULTS, images));
    }
  }

  /** Noise of a given count, height, width and channels, under the given options. */
  @State(Scope.Benchmark)
  public static class OnShape {
    @Param({
      "1000 32 32 1 size=5",
      "1000 32 32 1 size=3",
      "1000 32 32 1 size=7",
      "1000 32 32 1 size=9",
      "1000 32 32 1 kernels=5",
      "1000 32 32 1 kernels=13",
      "1000 32 32 1 kernels=32",
      "1 512 512 1 size=5",
      "1000 32 32 3 size=5",
      "1000 1 1000 1 size=31"
    })
    public String shape;

    private Convolution convolution;
    private double gigaflops;

    @Setup
    public void createData() {
      String[] tokens = shape.split(" ", 5);
      var extent = new Size2D(Integer.parseInt(tokens[1]), Integer.parseInt(tokens[2]));
      ImageStack images =
          ImageStackFixtures.createSmoothNoise(
              Integer.parseInt(tokens[0]), extent, Integer.parseInt(tokens[3]), 0);
      BankShape bank = BankShape.of(TransformFixtures.parseSettings(tokens[4]), images);
      convolution = createConvolution(images, bank);
      gigaflops = 4e-9 * bank.tapCount() * bank.count() * images.pixelCount();
    }
  }

  /** Reported beside the passes a second. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class Rate {
    public double gigaflops;
  }

  @Benchmark
  public ForwardPass pass(OnData state) {
    return ForwardPass.compute(
        state.convolution, 0.5, null, TransformFixtures.WORKERS, CancellationToken.NEVER);
  }

  /** From the images to convergence, with nothing prepared. */
  @Benchmark
  public TransformSnapshot wholeRun(OnData state) {
    return TransformFixtures.runToCompletion(state.images, "");
  }

  @Benchmark
  @BenchmarkMode(Mode.Throughput)
  @OutputTimeUnit(TimeUnit.SECONDS)
  public ForwardPass shapes(OnShape state, Rate rate) {
    rate.gigaflops += state.gigaflops;
    return ForwardPass.compute(
        state.convolution, 0.5, null, TransformFixtures.WORKERS, CancellationToken.NEVER);
  }

  private static Convolution createConvolution(ImageStack images, BankShape bank) {
    ImageStatistics statistics =
        ImageStatistics.of(images, TransformFixtures.WORKERS, CancellationToken.NEVER);
    var patches =
        new PatchMatrix(
            images, Region.covering(images.extent()), statistics, bank.size(), Padding.MIRROR);
    return new Convolution(patches, KernelBank.random(bank, 1).toArray());
  }
}
