package org.kernelscope.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.data.NpyArray;

class ApiManualTest {
  @TempDir Path directory;

  @Test
  void exampleCompilesAndWritesKernels() throws IOException, InterruptedException {
    String manual = Files.readString(Path.of("docs", "api.md"));
    int start = manual.indexOf('\n', manual.indexOf("```java"));
    Path source =
        Files.writeString(
            directory.resolve("Example.java"),
            manual.substring(start, manual.indexOf("```", start)));
    Path log = directory.resolve("output.log");

    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules",
                "jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString(),
                directory.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    assertThat(process.waitFor()).as(Files.readString(log)).isZero();
    assertThat(NpyArray.read(directory.resolve("kernels.npy")).shape()).containsExactly(8, 1, 31);
    assertThat(KernelLearning.FILE_NAMES)
        .allSatisfy(name -> assertThat(directory.resolve(name)).isNotEmptyFile());
  }
}
