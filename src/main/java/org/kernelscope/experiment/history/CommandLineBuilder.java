package org.kernelscope.experiment.history;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;

/** Builds a command line that can be pasted into a POSIX shell. */
public final class CommandLineBuilder {
  private static final Pattern SHELL_SAFE = Pattern.compile("(?!=)[\\w.,:/+=@%-]+");

  private final List<String> arguments = new ArrayList<>(List.of("kernelscope"));

  public CommandLineBuilder(String command) {
    arguments.add(command);
  }

  public CommandLineBuilder addDataset(DatasetReference dataset) {
    arguments.add(dataset.source());
    return addNonDefaultOptions(dataset.options(), DataParameters.ALL);
  }

  /**
   * Adds an option for each of {@code parameters} whose value in {@code settings} is not its
   * default.
   */
  public CommandLineBuilder addNonDefaultOptions(
      Settings settings, List<? extends Parameter<?>> parameters) {
    for (Parameter<?> parameter : parameters) {
      if (!settings.get(parameter).equals(parameter.defaultValue())) {
        addOption(parameter, settings);
      }
    }
    return this;
  }

  public CommandLineBuilder addOption(Parameter<?> parameter, Settings settings) {
    if (parameter.type() instanceof ParameterType.BooleanType) {
      arguments.add((settings.get(parameter).equals(true) ? "--" : "--no-") + parameter.key());
      return this;
    }
    return addOption(parameter.key(), settings.toText(parameter));
  }

  public CommandLineBuilder addOption(String key, String value) {
    // As an argument of its own, such a value would be taken for an option.
    arguments.addAll(
        value.startsWith("-") ? List.of("--" + key + "=" + value) : List.of("--" + key, value));
    return this;
  }

  @Override
  public String toString() {
    return String.join(" ", arguments.stream().map(CommandLineBuilder::quoteArgument).toList());
  }

  private static String quoteArgument(String argument) {
    return SHELL_SAFE.matcher(argument).matches()
        ? argument
        : "'" + argument.replace("'", "'\\''") + "'";
  }
}
