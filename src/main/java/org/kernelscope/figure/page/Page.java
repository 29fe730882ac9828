package org.kernelscope.figure.page;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.AxisLimits;
import org.kernelscope.figure.paint.FigureStyleParameters;

/**
 * A laid-out figure, in points.
 *
 * @param usedOptions the {@link FigureStyleParameters} that were read during layout
 * @param usedOptionsByView those that the panels of each {@link Subfigure#viewIndex} read
 * @param warnings the defects that the user should know of, such as text that was made smaller
 */
public record Page(
    double width,
    double height,
    List<DrawCommand> commands,
    Set<Parameter<?>> usedOptions,
    Map<Integer, Set<Parameter<?>>> usedOptionsByView,
    List<String> warnings) {
  /**
   * Lays out {@code panels}, and rejects a style with an invalid length.
   *
   * @param dpi the resolution to which edges are rounded
   */
  public static Page of(List<Subfigure> panels, Settings style, double dpi) {
    return new PageLayout(new RecordingSurface(style, LengthUnits.INCH / dpi, List.of()))
        .layOut(panels);
  }

  /** Sets an option, as a {@link Settings.UpdateRule} that rejects an invalid length or range. */
  public static <T> Settings updateStyle(Settings style, Parameter<T> option, T value) {
    Settings changed = style.with(option, value);
    Stream.concat(
            Stream.of(changed.get(FigureStyleParameters.WIDTH)),
            changed.get(FigureStyleParameters.HEIGHT).stream())
        .forEach(LengthUnits::parsePoints);
    Stream.of(FigureStyleParameters.X_LIMITS, FigureStyleParameters.Y_LIMITS)
        .forEach(limits -> changed.get(limits).ifPresent(AxisLimits::parse));
    return changed;
  }
}
