package org.kernelscope.ui.browser;

import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.data.options.DataParameters;

/** Rewrites messages about data for the window, where the options are controls. */
public final class ControlNames {
  private ControlNames() {}

  /** Replaces each option in {@code message}, such as --count-axis, by the name of its control. */
  public static String replaceOptions(String message) {
    String result = message;
    for (Parameter<?> parameter : DataParameters.ALL) {
      String name = "“" + parameter.name() + "”";
      result =
          result
              .replace("--no-" + parameter.key(), "turning off " + name)
              .replaceAll("--" + parameter.key() + "(?![\\w-])", name);
    }
    return result;
  }
}
