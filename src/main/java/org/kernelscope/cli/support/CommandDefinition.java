package org.kernelscope.cli.support;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Maps a command’s operand and {@link Parameter}s to a picocli specification. */
public final class CommandDefinition {
  public static final Parameter<Boolean> JSON =
      Parameter.ofFlag("json", "JSON", "Prints the result as one JSON object");
  static final Parameter<Boolean> FORCE =
      Parameter.ofFlag("force", "Force", "Replaces results that are already there");
  static final Parameter<Optional<Integer>> THREADS =
      Parameter.ofOptional(
          "threads",
          "Threads",
          "One for each processor, unless set; results do not depend on it",
          new ParameterType.IntegerType(1, 1024));

  /** The options of layers 3 and 4 repeat those of layer 2, so the help omits them. */
  private static final Pattern LATER_LAYER_KEY = Pattern.compile("layer[34]-.*");

  private static final String DATA =
      "A file, a directory, or sample:fashion, sample:photos, sample:textures or sample:signals.";

  private final String name;
  private final String summary;
  private final List<PositionalParamSpec> operands = new ArrayList<>();
  private final Map<String, List<? extends Parameter<?>>> groups = new LinkedHashMap<>();
  private final List<Parameter<?>> ungrouped = new ArrayList<>();

  public CommandDefinition(String name, String summary) {
    this.name = name;
    this.summary = summary;
  }

  /** Creates the {@code --out} option, with help that lists the outputs. */
  public static Parameter<Optional<String>> createOutputOption(String help) {
    return Parameter.ofOptional("out", "Output", help, new ParameterType.StringType("a path"));
  }

  public CommandDefinition addDataOperand(boolean required) {
    return addOperand("DATA", DATA, required);
  }

  /** Adds the next positional argument. */
  public CommandDefinition addOperand(String label, String help, boolean required) {
    operands.add(
        PositionalParamSpec.builder()
            .index(String.valueOf(operands.size()))
            .arity(required ? "1" : "0..1")
            .required(required)
            .paramLabel(label)
            .type(String.class)
            .description(help)
            .build());
    return this;
  }

  /** Adds options under a heading, except the seed: see {@link #addCommonOptions}. */
  public CommandDefinition addGroup(String heading, List<? extends Parameter<?>> parameters) {
    groups.put(heading, parameters);
    return this;
  }

  /** Adds these options with no heading, followed by those that every command has. */
  public CommandDefinition addCommonOptions(Parameter<?>... commandOptions) {
    ungrouped.addAll(List.of(commandOptions));
    ungrouped.addAll(List.of(FORCE, JSON, Parameter.SEED, THREADS));
    return this;
  }

  public String getName() {
    return name;
  }

  /** Builds the name, summary and operand only, which is much faster than building the options. */
  public CommandSpec createSummarySpec() {
    CommandSpec spec = CommandSpec.create().name(name);
    spec.usageMessage()
        .description(summary)
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .width(100)
        .longOptionsMaxWidth(26);
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Shows this help.").build());
    operands.forEach(spec::addPositional);
    return spec;
  }

  /** Builds the complete specification. */
  public CommandSpec createSpec() {
    CommandSpec spec = createSummarySpec();
    groups.forEach((heading, parameters) -> {
      var group =
          ArgGroupSpec.builder()
              .heading("%n" + heading + ":%n")
              .validate(false)
              .exclusive(false)
              .order(spec.argGroups().size());
      parameters.stream()
          .filter(parameter -> !parameter.equals(Parameter.SEED))
          .forEach(parameter -> group.addArg(createOption(parameter)));
      spec.addArgGroup(group.build());
    });
    ungrouped.forEach(parameter -> spec.addOption(createOption(parameter)));
    return spec;
  }

  private static <T> OptionSpec createOption(Parameter<T> parameter) {
    ParameterType<T> type = parameter.type();
    var option =
        OptionSpec.builder(
                Stream.of(parameter.key(), parameter.key().replace("colour", "color"))
                    .distinct()
                    .map(key -> "--" + key)
                    .toArray(String[]::new))
            .hidden(LATER_LAYER_KEY.matcher(parameter.key()).matches());
    String help = parameter.help().replace("%", "%%") + ".";
    if (type instanceof ParameterType.BooleanType) {
      return option
          .type(Boolean.class)
          .arity("0")
          .negatable(true)
          .fallbackValue("true")
          .description(
              help
                  + (parameter.defaultValue().equals(true)
                      ? " On unless --no-" + parameter.key() + " is given."
                      : ""))
          .build();
    }
    return option
        .type(String.class)
        .paramLabel(getValueLabel(type))
        .completionCandidates(type.choices().stream().map(type::format).toList())
        .description(
            (parameter.symbol().isEmpty() ? "" : parameter.getDisplayName() + ". ")
                + help
                + (type.choices().isEmpty() ? "" : " One of ${COMPLETION-CANDIDATES}.")
                + (parameter.defaultValue().equals(Optional.empty())
                    ? ""
                    : " Default: " + type.format(parameter.defaultValue()) + "."))
        .build();
  }

  private static String getValueLabel(ParameterType<?> type) {
    return switch (type) {
      case ParameterType.OptionalType<?> optional -> getValueLabel(optional.valueType());
      case ParameterType.DoubleType _ -> "X";
      case ParameterType.IntegerType _ -> "N";
      case ParameterType.SizeType _ -> "HxW";
      case ParameterType.EnumType<?> _ -> "NAME";
      case ParameterType.StringType _, ParameterType.ParsedType<?> _, ParameterType.BooleanType _ ->
          "VALUE";
    };
  }
}
