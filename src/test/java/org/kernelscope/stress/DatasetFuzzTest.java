package org.kernelscope.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.cli.CliApplication;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.model.kernels.KernelFixtures;
import org.kernelscope.numeric.ImageStackFixtures;

/**
 * Runs commands on corrupted files. Each must succeed or report invalid input, within a timeout.
 */
class DatasetFuzzTest {
  private static final int INVALID_INPUT_STATUS = 2;

  private final Random random = FailureCollector.createRandom();
  private final FileMutator mutator = new FileMutator(random);
  private final FailureCollector failures = new FailureCollector();
  private final Map<Integer, Integer> countsByStatus = new TreeMap<>();

  @TempDir private Path directory;

  /** Runs a command line, and returns its exit status. */
  static int runCommand(Writer errors, Object... arguments) {
    return new CliApplication(new PrintWriter(Writer.nullWriter()), new PrintWriter(errors), false)
        .run(_ -> {}, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
  }

  @Test
  void corruptDatasetSucceedsOrIsRejected() throws IOException {
    List<Path> originals = writeDatasets();
    for (int i = 0; i < Integer.getInteger("stress.steps", 66); i++) {
      Path source = originals.get(i % originals.size());
      byte[] bytes = Files.readAllBytes(source);
      boolean mutateEntry = source.toString().endsWith(".npz") && random.nextBoolean();
      Path file = directory.resolve("damaged-" + source.getFileName());
      Files.write(file, mutateEntry ? mutator.mutateZip(bytes) : mutator.mutateBytes(bytes));
      runAndCheck("learn", file, "--iterations", 1, "--kernels", 2, "--size", "1x3");
    }
    assertNoFailures();
  }

  @Test
  void corruptTreeFileSucceedsOrIsRejected() throws IOException {
    runAndCheck("tree", "--target", "gabor", "--iterations", 1, "--starts", 1);
    byte[] original = Files.readAllBytes(directory.resolve("tree.json"));
    Path file = directory.resolve("damaged.json");
    for (int i = 0; i < Integer.getInteger("stress.steps", 30); i++) {
      Files.write(
          file,
          random.nextInt(4) == 0 ? mutator.mutateBytes(original) : mutator.mutateJson(original));
      runAndCheck("tree", "--target", "gabor", "--tree", file, "--iterations", 2, "--starts", 1);
    }
    assertNoFailures();
  }

  @Test
  void corruptKernelFileSucceedsOrIsRejected() throws IOException {
    List<String> names =
        List.of(
            "pytorch.npy",
            "state.npz",
            "matlab.mat",
            "cells.mat",
            "bf16.safetensors",
            "f32.safetensors",
            "network.onnx",
            "typed.onnx",
            "network.keras",
            "network.h5",
            "state.pt",
            "objects.npz");
    Path data = directory.resolve("data.npy");
    ArrayWriter.write(data, "", random.doubles(2 * 9 * 9 * 3).toArray(), 2, 9, 9, 3);
    for (int i = 0; i < Integer.getInteger("stress.steps", 48); i++) {
      String name = names.get(i % names.size());
      byte[] bytes = Files.readAllBytes(KernelFixtures.getPath(name));
      boolean mutateEntry = name.matches(".*(npz|keras)") && random.nextBoolean();
      Path file = directory.resolve("damaged-" + name);
      Files.write(file, mutateEntry ? mutator.mutateZip(bytes) : mutator.mutateBytes(bytes));
      runAndCheck(
          "learn",
          data,
          "--init",
          file,
          "--iterations",
          1,
          "--kernel-layout",
          name.matches(".*(mat|keras|h5)") ? "keras" : "pytorch");
    }
    assertNoFailures();
  }

  private List<Path> writeDatasets() throws IOException {
    Path data = Files.createDirectory(directory.resolve("original"));
    ArrayWriter.write(data.resolve("a.npy"), "images", ImageStackFixtures.createSmoothNoise(5, 12));
    ArrayWriter.write(data.resolve("a.mat"), "images", ImageStackFixtures.createSmoothNoise(5, 12));
    try (var in = Objects.requireNonNull(getClass().getResourceAsStream("/samples/signals.npz"))) {
      Files.copy(in, data.resolve("a.npz"));
    }
    var image = new BufferedImage(24, 20, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, 24, 20, random.ints(24 * 20).toArray(), 0, 24);
    for (String format : List.of("png", "jpg", "gif", "bmp", "tiff", "pnm")) {
      ImageIO.write(image, format, data.resolve("a." + format).toFile());
    }
    Files.write(
        data.resolve("a.csv"),
        Stream.generate(() ->
                random.ints(16, 0, 255).mapToObj(String::valueOf).collect(Collectors.joining(",")))
            .limit(9)
            .toList());
    byte[] idx = new byte[16 + 4 * 8 * 8];
    random.nextBytes(idx);
    ByteBuffer.wrap(idx).putInt(0x803).putInt(4).putInt(8).putInt(8);
    Files.write(data.resolve("a-idx3-ubyte"), idx);
    try (var files = Files.list(data)) {
      return files.sorted().toList();
    }
  }

  private void runAndCheck(Object... arguments) {
    failures.recordAction(arguments[1] + " " + mutator.getLastMutation());
    var errors = new StringWriter();
    Instant start = Instant.now();
    int status =
        runCommand(
            errors,
            Stream.concat(Stream.of(arguments), Stream.of("--force", "--out", directory))
                .toArray());
    countsByStatus.merge(status, 1, Integer::sum);
    failures.checkMessage(errors.toString());
    if ((status != 0 && status != INVALID_INPUT_STATUS)
        || Instant.now().isAfter(start.plus(FailureCollector.FREEZE_TIMEOUT))) {
      failures.recordFailure(
          "Status "
              + status
              + " after "
              + Duration.between(start, Instant.now()).toSeconds()
              + " s: "
              + errors,
          "");
    }
  }

  private void assertNoFailures() {
    FailureCollector.LOG.info("Files by exit status: " + countsByStatus);
    assertThat(failures.getFailures()).isEmpty();
    assertThat(countsByStatus).containsKey(0);
  }
}
