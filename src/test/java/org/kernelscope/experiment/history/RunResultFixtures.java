package org.kernelscope.experiment.history;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.data.Dataset;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStackFixtures;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.transform.stack.StackSnapshot;

/** Small real runs for tests. */
public final class RunResultFixtures {
  public static final ImageStack IMAGES = ImageStackFixtures.createSmoothNoise(6, 12);

  private RunResultFixtures() {}

  public static TransformRunResult of(String source, String options) {
    return new TransformRunResult(
        new DatasetReference("noise", source, Settings.DEFAULTS, "hash"),
        StackSnapshot.of(
            TransformFixtures.runToCompletion(IMAGES, "size=3 kernels=4 iterations=6 " + options)),
        TrainingFingerprints.of(Dataset.of("noise", IMAGES, List.of()), 0, 1, 2, 3, 4, 5),
        Optional.empty());
  }

  public static TransformRunResult of(String options) {
    return of("sample:photos", options);
  }

  public static TrainingData createTrainingData() {
    return TrainingData.of(
        Dataset.of("noise", IMAGES, List.of()),
        Optional.empty(),
        TransformFixtures.WORKERS,
        CancellationToken.NEVER);
  }

  /** Returns the settings of small layers, with options such as "layers=2 layer2-beta=1". */
  public static Settings createStackSettings(String options) {
    String all =
        "size=3 kernels=4 iterations=6 layer2-kernels=3 layer2-iterations=5 layer3-kernels=3 layer3-iterations=4 "
            + options;
    return SettingsCodec.read(
        Stream.of(all.split(" "))
            .map(option -> option.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (_, last) -> last)),
        TransformRun.PARAMETERS);
  }
}
