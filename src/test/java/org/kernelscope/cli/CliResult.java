package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import org.kernelscope.cli.support.Command;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The result of one command-line invocation. Arguments are converted with {@code String.valueOf}.
 */
record CliResult(int exitCode, String stdout, String stderr) {
  static CliResult of(Object... arguments) {
    return of(CliApplication.createCommands(), arguments);
  }

  static CliResult of(List<Command> commands, Object... arguments) {
    var stdout = new StringWriter();
    var stderr = new StringWriter();
    int exitCode =
        new CliApplication(new PrintWriter(stdout), new PrintWriter(stderr), false)
            .run(
                commands,
                file -> stdout.append("window " + file),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new CliResult(exitCode, stdout.toString(), stderr.toString());
  }

  /** Asserts exit code 0, and parses standard output. */
  JsonNode parseJson() {
    assertThat(exitCode).as(stderr).isZero();
    return JsonMapper.shared().readTree(stdout);
  }

  /** Asserts exit code 2 and one line on standard error, and returns that line. */
  String getErrorMessage() {
    assertThat(exitCode).as(stderr).isEqualTo(2);
    assertThat(stdout).isEmpty();
    assertThat(stderr).hasLineCount(1);
    return stderr.strip();
  }
}
