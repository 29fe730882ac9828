package org.kernelscope.core.parameters;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.kernelscope.core.error.InvalidInputException;

/** Converts settings to and from a map of option names to command-line values. */
public final class SettingsCodec {
  private SettingsCodec() {}

  /** Includes default values, so that changing a default does not change saved settings. */
  public static Map<String, String> write(
      Settings settings, List<? extends Parameter<?>> parameters) {
    Map<String, String> texts = new TreeMap<>();
    parameters.forEach(parameter -> texts.put(parameter.key(), settings.toText(parameter)));
    return texts;
  }

  /**
   * Parses the values.
   *
   * @throws InvalidInputException for an unknown name or an invalid value
   */
  public static Settings read(Map<String, String> texts, List<? extends Parameter<?>> parameters) {
    return read(Settings.DEFAULTS, texts, parameters);
  }

  /**
   * As {@link #read(Map, List)}, with the values that {@code texts} omits taken from {@code base}.
   */
  public static Settings read(
      Settings base, Map<String, String> texts, List<? extends Parameter<?>> parameters) {
    Settings settings = base;
    for (var entry : texts.entrySet()) {
      Parameter<?> parameter =
          parameters.stream()
              .filter(candidate -> candidate.key().equals(entry.getKey()))
              .findFirst()
              .orElseThrow(
                  () -> new InvalidInputException("There is no setting “" + entry.getKey() + "”."));
      settings = settings.withText(parameter, String.valueOf(entry.getValue()));
    }
    return settings;
  }
}
