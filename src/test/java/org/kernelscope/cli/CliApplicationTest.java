package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.transform.TransformParameters;

class CliApplicationTest {
  private final StringWriter errors = new StringWriter();

  /** Prints the value of one flag. */
  private static final class EchoCommand implements Command {
    @Override
    public CommandDefinition getDefinition() {
      return new CommandDefinition("echo", "")
          .addGroup("Kernels", List.of(TransformParameters.ZERO_MEAN))
          .addCommonOptions();
    }

    @Override
    public CommandOutput run(CommandContext context) {
      return new CommandOutput()
          .addParagraph(context.get(TransformParameters.ZERO_MEAN).toString());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "echo, true",
    "echo --zero-mean, true",
    "echo --no-zero-mean, false",
    "echo --NO-Zero-Mean, false",
    "echo --no-zero-mean --zero-mean, true",
    "echo --zero-mean --no-zero-mean, false",
    "echo --no-zero-mean --no-zero-mean, false",
    "echo --json --no-json, true"
  })
  void lastFormOfAFlagWins(String commandLine, String expected) {
    var out = new StringWriter();
    assertThat(runEcho(out, commandLine)).isZero();
    assertThat(out.toString().strip()).isEqualTo(expected);
  }

  @Test
  void failedWriteToStandardOutputExitsWithOne() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    assertThat(runEcho(closed, "echo --json")).isEqualTo(1);
    assertThat(errors.toString()).contains("Standard output cannot be written");
  }

  private int runEcho(Writer out, String commandLine) {
    return new CliApplication(new PrintWriter(out), new PrintWriter(errors), false)
        .run(List.of(new EchoCommand()), _ -> {}, commandLine.split(" "));
  }
}
