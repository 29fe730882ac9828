package org.kernelscope;

import java.io.Console;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import org.kernelscope.cli.CliApplication;
import org.kernelscope.transform.solve.SolverJitWarmup;
import org.kernelscope.ui.GuiLauncher;

/** Starts the window or a command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length > 1 && "learn".equals(arguments[0])) {
      // The JIT compiles the solver's loops while the options are parsed and the data loads.
      SolverJitWarmup.begin();
    }
    // The interface is in English, so JavaFX’s own buttons and the digits in messages should be
    // too.
    Locale.setDefault(Locale.ENGLISH);
    boolean interactive =
        Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
    // Redirected results are UTF-8 on every platform.
    Charset outputCharset = interactive ? selectCharset(System.out) : StandardCharsets.UTF_8;
    var application =
        new CliApplication(
            new PrintWriter(System.out, true, outputCharset),
            new PrintWriter(System.err, true, selectCharset(System.err)),
            interactive);
    // A lambda, because a method reference would load JavaFX for every command.
    System.exit(application.run(file -> GuiLauncher.open(file), arguments));
  }

  /**
   * Returns the console's charset. ASCII means that no locale is set, and UTF-8 is then likelier.
   */
  static Charset selectCharset(PrintStream stream) {
    return StandardCharsets.US_ASCII.equals(stream.charset())
        ? StandardCharsets.UTF_8
        : stream.charset();
  }
}
