package org.kernelscope.cli.support;

/** A subcommand of the command line. */
public interface Command {
  CommandDefinition getDefinition();

  /** Throws an {@code InvalidInputException} for invalid options or input. */
  CommandOutput run(CommandContext context);
}
