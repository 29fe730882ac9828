package org.kernelscope.figure.spec;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.page.PagePreset;
import org.kernelscope.figure.paint.FigureStyleParameters;

/**
 * A figure that is saved in the workspace and can be drawn again.
 *
 * @param name the file name without extension; path separators and illegal characters become "_"
 * @param views at least one, in the order of their panels
 */
public record SavedFigure(
    String name, ExportFormat format, List<StyledView> views, Settings style) {
  private static final Pattern ILLEGAL_NAME_PATTERN =
      Pattern.compile("^\\.|^$|[\\p{Cc}/\\\\:*?\"<>|]");

  public SavedFigure {
    name = ILLEGAL_NAME_PATTERN.matcher(name).replaceAll("_");
  }

  /** Creates a figure of one view. */
  public SavedFigure(String name, ExportFormat format, FigureSpec spec, Settings style) {
    this(name, format, List.of(StyledView.of(spec)), style);
  }

  /**
   * Returns a PDF of the current results with a view of each kind, two columns wide if there are
   * several.
   */
  public static SavedFigure of(List<FigureKind> kinds) {
    return kinds.size() == 1
        ? of(kinds.getFirst())
        : new SavedFigure(
            kinds.stream().map(FigureKind::key).collect(Collectors.joining("-")),
            ExportFormat.PDF,
            kinds.stream().map(kind -> of(kind).listStyledViews().getFirst()).toList(),
            PagePreset.PAGE.applyTo(Settings.DEFAULTS));
  }

  /** Returns a PDF of the current results in the default style, named after {@code kind}. */
  public static SavedFigure of(FigureKind kind) {
    return new SavedFigure(
        kind.key(), ExportFormat.PDF, FigureSpec.of(kind), kind.getDefaultStyle());
  }

  /** Returns the file name without its directory and extension. */
  public static String getBaseName(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
  }

  /** Returns the specification of the first view. */
  public FigureSpec spec() {
    return views.getFirst().spec();
  }

  /**
   * Returns the views, each with the page's panel options added to its own, except the page's list
   * of headings.
   */
  public List<StyledView> listStyledViews() {
    Settings inherited =
        Settings.DEFAULTS
            .withValuesFrom(FigureStyleParameters.PANEL, style)
            .with(FigureStyleParameters.HEADING, Optional.empty());
    return views.stream()
        .map(view ->
            new StyledView(view.spec(), FigureStyleParameters.mergeStyles(inherited, view.style())))
        .toList();
  }

  /** Returns the style without the options that {@link #listStyledViews} moves to the views. */
  public Settings getPageStyle() {
    return style
        .withValuesFrom(FigureStyleParameters.PANEL, Settings.DEFAULTS)
        .withValueFrom(FigureStyleParameters.HEADING, style);
  }

  public SavedFigure withViews(List<StyledView> newViews) {
    return new SavedFigure(name, format, newViews, style);
  }

  /** Returns {@code figures} without the one of this file name, in any letter case. */
  public List<SavedFigure> removeFrom(List<SavedFigure> figures) {
    return figures.stream()
        .filter(other -> !other.getFileName().equalsIgnoreCase(getFileName()))
        .toList();
  }

  /** Returns {@code figures} with this one last, in place of any of its file name. */
  public List<SavedFigure> addTo(List<SavedFigure> figures) {
    return Stream.concat(removeFrom(figures).stream(), Stream.of(this)).toList();
  }

  public String getFileName() {
    return name + format.getExtension();
  }
}
