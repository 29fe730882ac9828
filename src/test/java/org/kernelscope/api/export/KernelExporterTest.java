package org.kernelscope.api.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.NpyArray;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.kernels.KernelMetadata;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStackFixtures;
import org.kernelscope.numeric.Padding;
import org.kernelscope.transform.TransformFixtures;
import us.hebi.matlab.mat.format.Mat5;

class KernelExporterTest {
  private final ImageStack images = ImageStackFixtures.createSmoothNoise(5, new Size2D(7, 9), 1, 2);
  private final TransformRun run =
      TransformRun.createSolver(
              TrainingData.of(
                  Dataset.of("noise", images, List.of()),
                  Optional.empty(),
                  TransformFixtures.WORKERS,
                  CancellationToken.NEVER),
              TransformFixtures.parseSettings("size=2x3 kernels=4 iterations=3"),
              Optional.empty(),
              TransformFixtures.WORKERS)
          .runToCompletion(CancellationToken.NEVER);

  @TempDir Path directory;

  @Test
  void exportedFeaturesMatchDirectComputation() {
    KernelExporter.writeFeatureMaps(
        directory.resolve("f.npy"), run, 1, new int[] {0, 3}, ExecutionContext.SEQUENTIAL);

    NpyArray features = NpyArray.read(directory.resolve("f.npy"));
    double[][] patches =
        ImageStackFixtures.createPatchRows(
            images.select(3),
            run.training().preparedImages().scale(),
            new Size2D(2, 3),
            Padding.MIRROR);
    double[] kernel = run.bank().kernel(2);
    assertThat(features.shape()).containsExactly(2, 4, 7, 9);
    for (int pixel = 0; pixel < patches.length; pixel++) {
      double[] patch = patches[pixel];
      double response =
          IntStream.range(0, kernel.length).mapToDouble(t -> patch[t] * kernel[t]).sum();
      assertThat(features.values()[(4 + 2) * patches.length + pixel])
          .isCloseTo(Math.max(0, response - 0.5), within(1e-5));
    }
  }

  @Test
  void matFileHasSameIndicesAndTrainingFingerprints() throws IOException {
    Path file = directory.resolve("kernels.MAT");

    KernelExporter.writeKernels(file, run, run.training().computeFingerprints());

    try (var mat = Mat5.readFromFile(file.toFile())) {
      assertThat(mat.getMatrix("kernels").getDouble(new int[] {3, 1, 0}))
          .isEqualTo(run.bank().kernel(3)[3]);
    }
    assertThat(
            new TrainingFingerprints(
                KernelMetadata.read(file).orElseThrow().fingerprints().stream()
                    .mapToDouble(Long::doubleValue)))
        .isEqualTo(run.training().computeFingerprints());
  }
}
