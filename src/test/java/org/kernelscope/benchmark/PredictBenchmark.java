package org.kernelscope.benchmark;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.kernelscope.api.models.Predictor;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.model.OnnxSession;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.file.ModelExporter;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.numeric.ImageStack;

/**
 * Times {@code predict} against ONNX Runtime on the exported model, warm and on the same threads.
 * The arguments are a model file and its data. Kernelscope reads and checks a float32 .npy file in
 * each round, whereas ONNX Runtime gets tensors in memory, in its fastest batch size.
 */
public final class PredictBenchmark {
  private static final int MIN_VALUE_COUNT = 1 << 22;
  private static final List<Integer> BATCH_SIZES = List.of(4, 16, 64, 256);
  private static final Duration WARM_UP = Duration.ofSeconds(2);
  private static final int ROUND_COUNT = 2;

  private PredictBenchmark() {}

  public static void main(String[] arguments) throws IOException, OrtException {
    TrainedModel model = ModelFile.read(Path.of(arguments[0]));
    ImageStack source = DatasetFixtures.open(arguments[1], "channel-scaling=none").images();
    int length = source.copyImage(0).length;
    int count = 256 * Math.ceilDiv(MIN_VALUE_COUNT, 256 * length);
    ImageStack images =
        source.select(IntStream.range(0, count).map(i -> i % source.count()).toArray());
    Path directory = Files.createTempDirectory("benchmark");
    try (var workers = WorkerPool.forAllProcessors()) {
      var values = FloatBuffer.allocate(count * length);
      IntStream.range(0, count).forEach(i -> values.put(images.copyImage(i)));
      Path data =
          DatasetFixtures.writeNpy(
              directory.resolve("images.npy"),
              values.array(),
              count,
              images.height(),
              images.width(),
              images.channels());
      Path graph = directory.resolve("model.onnx");
      ModelExporter.export(model, graph);
      var predictor = new Predictor(model, new ExecutionContext(workers, CancellationToken.NEVER));
      double seconds = Double.POSITIVE_INFINITY;
      double onnxSeconds = Double.POSITIVE_INFINITY;
      // Alternating, so that a change in the machine's load affects both.
      for (int pass = 0; pass < 2; pass++) {
        seconds = Math.min(seconds, timePredictor(predictor, data));
        onnxSeconds = Math.min(onnxSeconds, timeOnnx(graph, images, workers.getThreadCount()));
      }
      System.out.printf(
          Locale.ROOT,
          "%s: %.1f µs per image, ONNX Runtime %.1f µs, ratio %.2f%n",
          model.describe(),
          1e6 * seconds / count,
          1e6 * onnxSeconds / count,
          onnxSeconds / seconds);
    } finally {
      PathUtils.deleteDirectory(directory);
    }
  }

  private static double timePredictor(Predictor predictor, Path data) {
    double best = Double.POSITIVE_INFINITY;
    long end = System.nanoTime() + WARM_UP.toNanos();
    for (int round = 0; round < ROUND_COUNT; round += System.nanoTime() > end ? 1 : 0) {
      long start = System.nanoTime();
      predictor.predict(
          List.of(data.toString()), predictor.getDefaultOptions(), ProgressListener.NONE, _ -> {});
      best = Math.min(best, (System.nanoTime() - start) / 1e9);
    }
    return best;
  }

  private static double timeOnnx(Path graph, ImageStack images, int threadCount)
      throws OrtException {
    double best = Double.POSITIVE_INFINITY;
    try (var session = new OnnxSession(graph, threadCount)) {
      for (int batchSize : BATCH_SIZES) {
        // One tensor serves every batch, so it stays in the cache.
        try (OnnxTensor batch =
            OnnxSession.toTensor(images.select(IntStream.range(0, batchSize).toArray()))) {
          for (int round = 0; round < ROUND_COUNT; round++) {
            long start = System.nanoTime();
            int runCount = Math.ceilDiv(images.count(), 4 * batchSize);
            for (int run = 0; run < runCount; run++) {
              session.computeScores(batch);
            }
            best =
                Math.min(
                    best,
                    (System.nanoTime() - start) / 1e9 * images.count() / runCount / batchSize);
          }
        }
      }
    }
    return best;
  }
}
