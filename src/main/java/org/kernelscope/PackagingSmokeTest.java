package org.kernelscope;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.kernelscope.cli.CliApplication;
import org.kernelscope.ui.GuiLauncher;

/**
 * Runs every command and the window once, and fails if one does. Packaging runs this in the
 * application's own runtime, to check that the runtime is complete and to record the classes to
 * archive.
 */
public final class PackagingSmokeTest {
  private static final List<String> COMMANDS =
      List.of(
          "--help",
          "learn --help",
          "learn sample:fashion --iterations 3 --out learned",
          "classify sample:fashion --iterations 3 --json",
          "sweep sample:signals --iterations 3 --vary beta=0.5,1 --out swept",
          "train sample:signals --iterations 3 --out model",
          "predict model/model.ksmodel sample:signals --out model/predictions.csv --json",
          "export model/model.ksmodel --out model/model.onnx",
          "export model/model.ksmodel --out model/model.mat",
          "tree --iterations 3 --out tree",
          "figure learned/workspace.kscope --view kernels --out kernels.pdf",
          "figure learned/workspace.kscope --view cost --out cost.svg",
          "figure learned/workspace.kscope --view kernels --out pictures/kernels.png",
          "inspect pictures");

  private PackagingSmokeTest() {}

  /**
   * Writes into the working directory, and inspects each file in the directory {@code
   * arguments[0]}.
   */
  public static void main(String[] arguments) throws IOException {
    COMMANDS.forEach(command -> runCommand(command.split(" ")));
    try (var files = Files.list(Path.of(arguments[0]))) {
      files.forEach(file -> runCommand("inspect", file.toString()));
    }
    GuiLauncher.runSmokeTest(Path.of("user"));
    System.exit(0);
  }

  private static void runCommand(String... arguments) {
    var application =
        new CliApplication(
            new PrintWriter(Writer.nullWriter()),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            false);
    if (application.run(_ -> {}, arguments) != 0) {
      throw new IllegalStateException("Failed: kernelscope " + String.join(" ", arguments));
    }
  }
}
