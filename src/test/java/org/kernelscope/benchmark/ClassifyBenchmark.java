package org.kernelscope.benchmark;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.MatrixFixtures;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The float matrix product, and the scoring behind the classification card. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class ClassifyBenchmark {
  private final ExecutionContext context =
      new ExecutionContext(WorkerPool.forAllProcessors(), CancellationToken.NEVER);
  private final FloatMatrix square = MatrixFixtures.createGaussian(2048, 2048, 1);
  private final Dataset fashion = DatasetFixtures.open("sample:fashion");
  private final TrainingSetValidator validation =
      new TrainingSetValidator(
          fashion, SplitResolver.createEvaluationSplits(fashion, Settings.DEFAULTS, 1).getFirst());
  private final KernelBank bank =
      KernelBank.random(BankShape.of(Settings.DEFAULTS, fashion.images()), 1);

  /** 17.2 GFLOP. */
  @Benchmark
  public FloatMatrix product() {
    return square.times(square, context);
  }

  /** 8.6 GFLOP. */
  @Benchmark
  public FloatMatrix gram() {
    return square.gram(context);
  }

  @Benchmark
  public ClassificationResult validation() {
    return validation.score(List.of(bank), Settings.DEFAULTS, context);
  }
}
