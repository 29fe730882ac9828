package org.kernelscope;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @ParameterizedTest
  @CsvSource({"IBM437, IBM437", "UTF-8, UTF-8", "US-ASCII, UTF-8"})
  void consoleOutputUsesTheConsoleCharset(Charset console, Charset expected) {
    assertThat(Main.selectCharset(new PrintStream(OutputStream.nullOutputStream(), true, console)))
        .isEqualTo(expected);
  }
}
