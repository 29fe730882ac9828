package org.kernelscope.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.page.Page;
import org.kernelscope.figure.page.PagePreset;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.figure.spec.StyledView;

/** Applies the options of {@code kernelscope figure} to a figure. */
record FigureOptions(CommandContext context) {
  private static final Parameter<FigureKind> KIND =
      new Parameter<>(
          "view",
          "",
          "--view",
          "",
          ParameterType.EnumType.of(FigureKind.class),
          FigureKind.KERNELS);
  private static final Pattern PANEL_OPTION =
      Pattern.compile("(\\d{1,3}):(?:--)?([\\w-]+)=(.*)", Pattern.DOTALL);
  private static final int MAX_VIEWS = 52;

  static final Parameter<Optional<String>> VIEW =
      Parameter.ofOptional(
          "view",
          "View",
          "What to draw, in place of the kept figures. Several, repeated or as in kernels,cost, make one figure of lettered panels. Each is "
              + KIND.type().describeValues(),
          new ParameterType.StringType("a comma list"));
  static final Parameter<Optional<String>> RUNS =
      Parameter.ofOptional(
          "runs",
          "Runs",
          "The runs’ numbers, as in 1,3,4, for a panel each; the current run unless set",
          new ParameterType.StringType("a comma list"));
  static final Parameter<Optional<String>> PANEL =
      Parameter.ofOptional(
          "panel",
          "Panel",
          "Sets an option for one view, as in 2:y-scale=log for the second; may be repeated",
          new ParameterType.StringType("NUMBER:OPTION=VALUE"));
  static final Parameter<Optional<PagePreset>> PAPER =
      Parameter.ofOptional(
          "paper",
          "Paper",
          "Sets the width, the font and its size for a journal or a slide",
          ParameterType.EnumType.of(PagePreset.class));

  /** Returns the figure that {@code --view} describes, if it is given. */
  Optional<SavedFigure> parseViews() {
    List<FigureKind> kinds =
        context.getRawValues(VIEW).stream()
            .flatMap(list -> Stream.of(list.split(",", -1)))
            .map(KIND::parse)
            .toList();
    if (kinds.size() > MAX_VIEWS) {
      throw new InvalidInputException(
          "--view: a figure has at most %d views.".formatted(MAX_VIEWS));
    }
    // A varied setting implies the view that compares its values.
    return kinds.isEmpty()
        ? context.get(FigureSpec.VARY).map(_ -> SavedFigure.of(FigureKind.COMPARISON))
        : Optional.of(SavedFigure.of(kinds));
  }

  SavedFigure applyTo(SavedFigure figure, ExportFormat format) {
    List<StyledView> views =
        new ArrayList<>(figure.views().stream().map(this::applyCommonOptions).toList());
    context.getRawValues(PANEL).forEach(text -> applyPanelOption(text, views));
    if (context.isSpecified(FigureSpec.VARY)
        && views.stream().noneMatch(view -> view.spec().kind() == FigureKind.COMPARISON)) {
      throw new InvalidInputException(
          "--vary applies to the view comparison, which this figure does not have.");
    }
    Settings style =
        context.get(PAPER).map(preset -> preset.applyTo(figure.style())).orElse(figure.style());
    return new SavedFigure(
        figure.name(),
        format,
        views,
        context.getSettings(style, Page::updateStyle, FigureStyleParameters.ALL));
  }

  /** A style option of the whole figure replaces the values that its views were saved with. */
  private StyledView applyCommonOptions(StyledView view) {
    FigureSpec spec =
        context.get(RUNS).map(list -> selectRuns(view.spec(), list)).orElse(view.spec());
    List<Parameter<?>> options =
        FigureSpec.OPTIONS.stream()
            .filter(option ->
                spec.kind() == FigureKind.COMPARISON
                    || !FigureSpec.COMPARISON_OPTIONS.contains(option))
            .toList();
    return new StyledView(
        spec.withOptions(context.getSettings(spec.options(), Settings::with, options)),
        view.style()
            .withValuesFrom(
                FigureStyleParameters.PANEL.stream().filter(context::isSpecified).toList(),
                Settings.DEFAULTS));
  }

  private static void applyPanelOption(String text, List<StyledView> views) {
    Matcher parts = PANEL_OPTION.matcher(text);
    int index = parts.matches() ? Integer.parseInt(parts.group(1)) - 1 : -1;
    if (index < 0 || index >= views.size()) {
      throw new InvalidInputException(
          "--panel cannot be “%s”: write NUMBER:OPTION=VALUE, with a view’s number from 1 to %d."
              .formatted(text, views.size()));
    }
    List<Parameter<?>> candidates =
        Stream.of(List.of(RUNS), FigureSpec.OPTIONS, FigureStyleParameters.PANEL)
            .<Parameter<?>>flatMap(List::stream)
            .toList();
    Parameter<?> option =
        candidates.stream()
            .filter(candidate ->
                candidate
                    .key()
                    .replace("colour", "color")
                    .equals(parts.group(2).replace("colour", "color")))
            .findFirst()
            .orElseThrow(() ->
                new InvalidInputException(
                    "--panel cannot set “%s”: use one of %s."
                        .formatted(
                            parts.group(2),
                            candidates.stream()
                                .map(Parameter::key)
                                .collect(Collectors.joining(", ")))));
    StyledView view = views.get(index);
    FigureSpec spec = view.spec();
    String value = parts.group(3);
    if (FigureStyleParameters.PANEL.contains(option)) {
      views.set(index, new StyledView(spec, view.style().withText(option, value)));
    } else {
      views.set(
          index,
          view.withSpec(
              option.equals(RUNS)
                  ? selectRuns(spec, value)
                  : spec.withOptions(spec.options().withText(option, value))));
    }
  }

  /** A saved iteration belongs to the saved runs, so it is cleared. */
  private static FigureSpec selectRuns(FigureSpec spec, String list) {
    FigureSpec selected = spec.withRuns(FigureSpec.parseIntegers(RUNS.key(), list));
    return spec.embeddedResults().runs().isEmpty()
        ? selected
        : selected.with(FigureSpec.ITERATION, Optional.empty());
  }
}
