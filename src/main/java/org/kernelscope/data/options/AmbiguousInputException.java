package org.kernelscope.data.options;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;

/** A source has several interpretations. Each choice holds the settings that select one. */
public final class AmbiguousInputException extends InvalidInputException {
  private static final long serialVersionUID = 1;
  private static final int MAX_LISTED_CHOICES = 8;

  private final String ambiguity;
  private final transient List<Choice> choices;

  /** One interpretation: a short description, and the options that select it. */
  public record Choice(String description, Settings settings) {}

  /**
   * Offers alternative values of one parameter.
   *
   * @param ambiguity the start of the message, such as "Several variables could hold the images"
   * @param options the options with which the source was opened
   */
  public <V> AmbiguousInputException(
      String ambiguity,
      Settings options,
      Parameter<Optional<V>> parameter,
      List<V> values,
      Function<V, String> description) {
    this(
        ambiguity,
        parameter,
        values.stream()
            .map(value ->
                new Choice(description.apply(value), options.with(parameter, Optional.of(value))))
            .toList());
  }

  private AmbiguousInputException(String ambiguity, Parameter<?> parameter, List<Choice> choices) {
    super(
        choices.stream()
            .limit(MAX_LISTED_CHOICES)
            .map(choice -> formatOption(parameter, choice) + " for " + choice.description())
            .collect(
                Collectors.joining(
                    ", or ",
                    ambiguity + ": use ",
                    choices.size() > MAX_LISTED_CHOICES ? ", and so on." : ".")));
    this.ambiguity = ambiguity;
    this.choices = choices;
  }

  /** Returns the description of the ambiguity, without the options that resolve it. */
  public String getAmbiguity() {
    return ambiguity;
  }

  public List<Choice> getChoices() {
    return choices;
  }

  private static String formatOption(Parameter<?> parameter, Choice choice) {
    String value = choice.settings().toText(parameter);
    return "--" + parameter.key() + " " + (value.contains(" ") ? "\"" + value + "\"" : value);
  }
}
