package org.kernelscope.benchmark;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.transform.stack.LayerParameters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Two layers on the fashion sample, from the seed to the validation accuracy of each depth. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 3, time = 2)
public class StackBenchmark {
  private final ExecutionContext context =
      new ExecutionContext(WorkerPool.forAllProcessors(), CancellationToken.NEVER);
  private final Dataset fashion = DatasetFixtures.open("sample:fashion");
  private final TrainingSetValidator validator =
      new TrainingSetValidator(
          fashion, SplitResolver.createEvaluationSplits(fashion, Settings.DEFAULTS, 1).getFirst());

  @Benchmark
  public List<ClassificationResult> learnAndValidate() {
    return validator.scoreByDepth(
        FeatureType.LEARNED, Settings.DEFAULTS.with(LayerParameters.LAYERS, 2), context);
  }
}
