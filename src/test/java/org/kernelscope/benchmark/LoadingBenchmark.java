package org.kernelscope.benchmark;

import java.util.concurrent.TimeUnit;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetLoader;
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

/** Opens a dataset, warm. Name any other with {@code -p source=PATH}. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class LoadingBenchmark {
  @Param("sample:fashion")
  public String source = "";

  private final WorkerPool workers = WorkerPool.forAllProcessors();

  @Benchmark
  public Dataset open() {
    return DatasetLoader.open(
        source, Settings.DEFAULTS, workers, CancellationToken.NEVER, ProgressListener.NONE);
  }
}
