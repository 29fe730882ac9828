package org.kernelscope.cli;

import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.core.AppInfo;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.error.InvalidInputException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RegexTransformer;

/**
 * Parses the arguments, runs the command or the window, and maps the result to text and an exit
 * status.
 *
 * @param interactive whether standard output is a terminal, which enables the progress bar
 */
public record CliApplication(PrintWriter out, PrintWriter errors, boolean interactive) {
  /** 128 + SIGINT. */
  private static final int INTERRUPTED = 130;

  /**
   * Runs the program and returns its exit status.
   *
   * @param windowLauncher opens the window, with an optional file, and blocks until it closes
   */
  public int run(Consumer<Optional<String>> windowLauncher, String... arguments) {
    return run(createCommands(), windowLauncher, arguments);
  }

  static List<Command> createCommands() {
    return List.of(
        new InspectCommand(),
        new LearnCommand(),
        new ValidateCommand(),
        new ClassifyCommand(),
        new SweepCommand(),
        new AnalyzeCommand(),
        new TrainCommand(),
        new PredictCommand(),
        new ExportCommand(),
        new TreeCommand(),
        new FigureCommand());
  }

  int run(List<Command> commands, Consumer<Optional<String>> windowLauncher, String... arguments) {
    try {
      if (arguments.length == 0) {
        windowLauncher.accept(Optional.empty());
      } else {
        dispatch(commands, windowLauncher, arguments);
      }
      if (out.checkError()) {
        errors.println("Standard output cannot be written.");
        return ExitCode.SOFTWARE;
      }
      return ExitCode.OK;
    } catch (CancellationException _) {
      return INTERRUPTED;
    } catch (ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      errors.println(e.getMessage() + ". See " + command + " --help.");
      return ExitCode.USAGE;
    } catch (RuntimeException | Error e) {
      errors.println(ErrorMessages.formatMessage(e));
      return e instanceof InvalidInputException || e instanceof InvalidPathException
          ? ExitCode.USAGE
          : ExitCode.SOFTWARE;
    } finally {
      out.flush();
      errors.flush();
    }
  }

  private void dispatch(
      List<Command> commands, Consumer<Optional<String>> windowLauncher, String... arguments) {
    // Building a command's options takes several milliseconds, so only those of the named command
    // are built.
    List<CommandSpec> specs = new ArrayList<>();
    for (Command command : commands) {
      CommandDefinition definition = command.getDefinition();
      specs.add(
          List.of(arguments).contains(definition.getName())
              ? definition.createSpec()
              : definition.createSummarySpec());
      if (definition.getName().equals(arguments[0])) {
        break;
      }
    }
    ParseResult parseResult = createParser(specs).parseArgs(arguments);
    if (CommandLine.printHelpIfRequested(parseResult)) {
      return;
    }
    Optional<String> file = Optional.ofNullable(parseResult.matchedPositionalValue(0, null));
    if (!parseResult.hasSubcommand()) {
      windowLauncher.accept(file);
    } else if (file.isPresent()) {
      throw new InvalidInputException("Put the command's name first, before " + file.get() + ".");
    } else {
      run(
          commands.get(specs.indexOf(parseResult.subcommand().commandSpec())),
          parseResult.subcommand());
    }
  }

  private void run(Command command, ParseResult parseResult) {
    try (var context = new CommandContext(parseResult, errors, interactive)) {
      // Printed before the context closes, since after Ctrl-C that lets the JVM exit.
      try {
        out.println(context.formatOutput(command.run(context)));
        out.flush();
      } catch (RuntimeException e) {
        if (!context.isInterrupted()) {
          throw e;
        }
        errors.println(
            e instanceof CancellationException
                ? "Interrupted before any result."
                : ErrorMessages.formatMessage(e));
      }
      if (context.isInterrupted()) {
        throw new CancellationException();
      }
    }
  }

  private CommandLine createParser(List<CommandSpec> commands) {
    CommandSpec root =
        new CommandDefinition(
                "kernelscope",
                "Explores learned convolution kernels. With no command, opens the window.")
            .addOperand("FILE", "What the window opens.", false)
            .createSpec();
    root.version("Kernelscope " + AppInfo.getVersion());
    root.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Shows the version.")
            .build());
    commands.forEach(command -> root.addSubcommand(command.name(), command));
    return new CommandLine(root)
        .setOut(out)
        .setErr(errors)
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setOptionsCaseInsensitive(true)
        // Lists a flag in the help under its plain name, not as --[no-]flag.
        .setNegatableOptionTransformer(
            new RegexTransformer.Builder().addPattern("^--(.*)$", "--no-$1", "--$1").build());
  }
}
