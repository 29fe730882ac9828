package org.kernelscope.figure.paint;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;

/**
 * The style options of an exported figure, which figures read with {@link
 * DrawingSurface#getOption}.
 */
public final class FigureStyleParameters {
  private static final ParameterType.StringType LENGTH =
      new ParameterType.StringType("a length such as 85mm");
  private static final ParameterType.StringType TEXT = new ParameterType.StringType("any text");

  private static final ParameterType.StringType LIMITS =
      new ParameterType.StringType("a range such as 0..50");

  public static final Parameter<String> WIDTH =
      new Parameter<>("width", "", "Width", "In mm, cm, in or pt", LENGTH, "85mm");
  public static final Parameter<Optional<String>> HEIGHT =
      Parameter.ofOptional("height", "Height", "What suits the figure, unless set", LENGTH);
  public static final Parameter<Double> FONT_SIZE =
      new Parameter<>(
          "font-size",
          "",
          "Font size",
          "In points, at the figure’s true size",
          new ParameterType.DoubleType(3, 96, 5, 32),
          8.0);
  public static final Parameter<Typeface> FONT =
      new Parameter<>(
          "font",
          "",
          "Font",
          "Inter, or a serif font that matches Times",
          ParameterType.EnumType.of(Typeface.class),
          Typeface.SANS);
  public static final Parameter<Integer> DPI =
      new Parameter<>(
          "dpi",
          "",
          "Dots per inch",
          "The resolution of PNG and GIF",
          new ParameterType.IntegerType(36, 2400),
          300);
  public static final Parameter<Optional<String>> TITLE =
      Parameter.ofOptional("title", "Title", "A line above the figure; none unless set", TEXT);
  public static final Parameter<Optional<Integer>> COLUMNS =
      Parameter.ofOptional(
          "columns",
          "Columns",
          "Of the grid of panels; as many as fit, unless set",
          new ParameterType.IntegerType(1, 26));
  public static final Parameter<SharedAxes> SHARE_AXES =
      new Parameter<>(
          "share-axes",
          "",
          "Shared axes",
          "Gives plots of the same quantity the same limits",
          ParameterType.EnumType.of(SharedAxes.class),
          SharedAxes.NONE);
  public static final Parameter<Boolean> HEADINGS =
      createEnabledFlag("headings", "Panel headings", "Names each panel after its letter");
  public static final Parameter<Optional<String>> HEADING =
      Parameter.ofOptional(
          "heading", "Heading", "Replaces the panels’ headings, separated by semicolons", TEXT);
  public static final Parameter<Integer> SPAN =
      new Parameter<>(
          "span",
          "",
          "Column span",
          "The number of columns that a panel covers",
          new ParameterType.IntegerType(1, 26),
          1);
  public static final Parameter<Optional<String>> X_LIMITS =
      Parameter.ofOptional(
          "x-limits", "Horizontal limits", "The axis’s range, as in 0..50, 1.. or ..50", LIMITS);
  public static final Parameter<Optional<String>> Y_LIMITS =
      Parameter.ofOptional(
          "y-limits", "Vertical limits", "The axis’s range, as in 4.5..5, 0.. or ..5", LIMITS);
  public static final Parameter<Optional<AxisScale>> X_SCALE =
      Parameter.ofOptional(
          "x-scale",
          "Horizontal scale",
          "The view’s own, unless set",
          ParameterType.EnumType.of(AxisScale.class));
  public static final Parameter<Optional<AxisScale>> Y_SCALE =
      Parameter.ofOptional(
          "y-scale",
          "Vertical scale",
          "The view’s own, unless set",
          ParameterType.EnumType.of(AxisScale.class));
  public static final Parameter<Optional<String>> LEGEND_TEXT =
      Parameter.ofOptional(
          "legend-text",
          "Legend text",
          "Replaces the curves’ names, separated by semicolons",
          TEXT);
  public static final Parameter<Optional<String>> HEADERS =
      Parameter.ofOptional(
          "headers",
          "Table headers",
          "Replaces the columns’ headers, separated by semicolons",
          TEXT);
  public static final Parameter<Optional<Integer>> TILE_COLUMNS =
      Parameter.ofOptional(
          "tile-columns",
          "Tiles per row",
          "What suits the panel, unless set",
          new ParameterType.IntegerType(1, 256));
  public static final Parameter<Boolean> AXIS_LABELS =
      createEnabledFlag("axis-labels", "Axis labels", "Says what each axis measures");
  public static final Parameter<Optional<String>> X_LABEL =
      Parameter.ofOptional(
          "x-label", "Horizontal label", "Replaces the horizontal axis’s label", TEXT);
  public static final Parameter<Optional<String>> Y_LABEL =
      Parameter.ofOptional("y-label", "Vertical label", "Replaces the vertical axis’s label", TEXT);
  public static final Parameter<Boolean> LEGEND =
      createEnabledFlag("legend", "Legend", "Names the curves, where there are several");
  public static final Parameter<Boolean> CAPTIONS =
      createEnabledFlag("captions", "Captions", "Puts a number or a name under each tile");
  public static final Parameter<Boolean> COLOR_BAR =
      createEnabledFlag("colour-bar", "Colour bar", "Shows which value each colour stands for");
  public static final Parameter<Optional<ColorMap>> COLOR_MAP =
      Parameter.ofOptional(
          "colour-map",
          "Colour map",
          "As in the window, unless set",
          ParameterType.EnumType.of(ColorMap.class));
  public static final Parameter<Scale> SCALE =
      new Parameter<>(
          "scale",
          "",
          "Colour scale",
          "One scale for all panels of a quantity, one per panel, or each tile divided by its own peak",
          ParameterType.EnumType.of(Scale.class),
          Scale.SHARED);

  /** The options of the whole page. */
  public static final List<Parameter<?>> PAGE =
      List.of(WIDTH, HEIGHT, FONT_SIZE, FONT, DPI, TITLE, COLUMNS, SHARE_AXES, HEADINGS, SCALE);

  /** The options that a panel can override. */
  public static final List<Parameter<?>> PANEL =
      List.of(
          HEADING,
          SPAN,
          AXIS_LABELS,
          X_LABEL,
          X_LIMITS,
          X_SCALE,
          Y_LABEL,
          Y_LIMITS,
          Y_SCALE,
          LEGEND,
          LEGEND_TEXT,
          HEADERS,
          TILE_COLUMNS,
          CAPTIONS,
          COLOR_BAR,
          COLOR_MAP);

  public static final List<Parameter<?>> ALL =
      Stream.concat(PAGE.stream(), PANEL.stream()).toList();

  /** The extent of one colour scale: all panels of a quantity, one panel, or one tile. */
  public enum Scale implements HasDisplayName {
    SHARED,
    PANEL,
    EACH;

    @Override
    public String getDisplayName() {
      return switch (this) {
        case SHARED -> "Shared";
        case PANEL -> "Per panel";
        case EACH -> "Per tile";
      };
    }
  }

  /** The axes whose limits are common to the plots that have the same label on them. */
  public enum SharedAxes {
    NONE,
    X,
    Y,
    BOTH
  }

  /** The scale of a plot's axis. */
  public enum AxisScale {
    LINEAR,
    LOG
  }

  private FigureStyleParameters() {}

  /** Returns the axis label for the surface's style, which may be empty. */
  public static String resolveAxisLabel(
      DrawingSurface surface, Parameter<Optional<String>> axis, String defaultLabel) {
    return surface.getOption(AXIS_LABELS)
        ? surface.getOption(axis).map(TextMarkup::parse).orElse(defaultLabel)
        : "";
  }

  /** Replaces {@code defaults} by the entries of a semicolon-separated list, except blank ones. */
  public static List<String> replaceTexts(List<String> defaults, Optional<String> list) {
    String[] entries = list.orElse("").split(";", -1);
    return IntStream.range(0, defaults.size())
        .mapToObj(i ->
            i < entries.length && !entries[i].isBlank()
                ? TextMarkup.parse(entries[i].strip())
                : defaults.get(i))
        .toList();
  }

  /** Returns {@code pageStyle} with the {@link #PANEL} options that {@code panelStyle} changes. */
  public static Settings mergeStyles(Settings pageStyle, Settings panelStyle) {
    return pageStyle.withValuesFrom(
        PANEL.stream()
            .filter(option -> panelStyle.differsIn(Settings.DEFAULTS, List.of(option)))
            .toList(),
        panelStyle);
  }

  private static Parameter<Boolean> createEnabledFlag(String key, String name, String help) {
    return new Parameter<>(key, "", name, help, new ParameterType.BooleanType(), true);
  }
}
