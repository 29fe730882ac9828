package org.kernelscope.data;

import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;

/** Opens datasets, and makes small files to open. */
public final class DatasetFixtures {
  private static final WorkerPool WORKERS = new WorkerPool(2);

  private DatasetFixtures() {}

  /** Options are written as "key=value". */
  public static Settings parseSettings(String... options) {
    Settings settings = Settings.DEFAULTS;
    for (String option : options) {
      String[] parts = option.split("=", 2);
      settings =
          settings.withText(
              Stream.concat(DataParameters.ALL.stream(), Stream.of(Parameter.SEED))
                  .filter(parameter -> parameter.key().equals(parts[0]))
                  .findFirst()
                  .orElseThrow(),
              parts[1]);
    }
    return settings;
  }

  public static Dataset open(Object source, String... options) {
    return DatasetLoader.open(
        source.toString(),
        parseSettings(options),
        WORKERS,
        CancellationToken.NEVER,
        ProgressListener.NONE);
  }

  /**
   * Returns a file among the public datasets, which the project does not ship. The system property
   * {@code kernelscope.data} names their directory. If the file is absent, the test is skipped.
   */
  public static Path getExternalPath(String name) {
    String directory = System.getProperty("kernelscope.data", "");
    Path path = Path.of(directory, name);
    if (directory.isEmpty() || !Files.exists(path)) {
      String message = "Skipped: -Dkernelscope.data=DIRECTORY must contain " + name;
      System.getLogger("test").log(System.Logger.Level.WARNING, message);
      abort(message);
    }
    return path;
  }

  public static List<String> getLabels(Dataset dataset) {
    return IntStream.range(0, dataset.count())
        .mapToObj(dataset.labels().orElseThrow()::getClassName)
        .toList();
  }

  public static float[] getValues(Dataset dataset) {
    int length = dataset.images().copyImage(0).length;
    var values = new float[dataset.count() * length];
    for (int i = 0; i < dataset.count(); i++) {
      System.arraycopy(dataset.images().copyImage(i), 0, values, i * length, length);
    }
    return values;
  }

  public static Path writeNpy(Path file, float[] values, int... shape) {
    AtomicFileWriter.write(file, out -> NpyArray.write(out, values, shape));
    return file;
  }
}
