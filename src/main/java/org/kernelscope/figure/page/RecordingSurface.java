package org.kernelscope.figure.page;

import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Raster;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/** A white page, measured in points, that records drawing calls as {@link DrawCommand}s. */
public final class RecordingSurface implements DrawingSurface {
  /** Darker replacements for the window's greys, which would print too faintly. */
  private static final Map<ThemedColor, Integer> PRINT_COLORS =
      Map.of(
          ThemedColor.TEXT,
          0x000000,
          ThemedColor.MUTED,
          0x222222,
          ThemedColor.FRAME,
          0xa8adb3,
          ThemedColor.FAINT,
          0xe4e7ea);

  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}]");

  /** Text is reported if it is smaller than this, in points, and than the requested size. */
  private static final double MIN_LEGIBLE_SIZE = 6;

  private final Settings style;
  private final double pixelSize;
  private final List<DrawCommand> commands = new ArrayList<>();
  private final Set<Parameter<?>> usedOptions = new HashSet<>();

  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<ColorScale> sharedScales;
  private final Map<ColorScale, Boolean> requestedScales = new LinkedHashMap<>();

  /** Creates an empty surface. {@code sharedScales} are those of all the page's panels. */
  RecordingSurface(Settings style, double pixelSize, List<ColorScale> sharedScales) {
    this.style = style;
    this.pixelSize = pixelSize;
    this.sharedScales = sharedScales;
  }

  /** Replaces control characters and line separators with spaces, and normalises to NFC. */
  public static String toPrintable(String text) {
    return Normalizer.normalize(UNPRINTABLE.matcher(text).replaceAll(" "), Normalizer.Form.NFC);
  }

  List<DrawCommand> getCommands() {
    return List.copyOf(commands);
  }

  Set<Parameter<?>> getUsedOptions() {
    return Set.copyOf(usedOptions);
  }

  /** Returns an empty surface with the same style, for a trial layout. */
  RecordingSurface createEmptyCopy() {
    return withStyle(style, sharedScales);
  }

  /** Returns an empty surface with the same resolution. */
  RecordingSurface withStyle(Settings newStyle, List<ColorScale> newScales) {
    return new RecordingSurface(newStyle, pixelSize, newScales);
  }

  Settings getStyle() {
    return style;
  }

  List<String> getWarnings() {
    return List.copyOf(warnings);
  }

  /** Returns the arguments of each call of {@link #shareScale}. */
  Map<ColorScale, Boolean> getRequestedScales() {
    return Collections.unmodifiableMap(requestedScales);
  }

  @Override
  public ColorScale shareScale(ColorScale scale, boolean hasColorBar) {
    ColorScale shared =
        sharedScales.stream()
            .filter(other -> other.map() == scale.map() && other.label().equals(scale.label()))
            .reduce(scale, ColorScale::union);
    requestedScales.put(shared, hasColorBar);
    return shared;
  }

  @Override
  public void addWarning(String message) {
    warnings.add(message);
  }

  Rectangle2D computeContentBounds() {
    return commands.stream()
        .map(DrawCommand::getBounds)
        .reduce(Rectangle2D::createUnion)
        .orElseGet(Rectangle2D.Double::new);
  }

  @Override
  public double getEm() {
    return getOption(FigureStyleParameters.FONT_SIZE);
  }

  @Override
  public double getPixelSize() {
    return pixelSize;
  }

  @Override
  public double getHairlineWidth() {
    return getEm() / 16;
  }

  @Override
  public boolean isExport() {
    return true;
  }

  @Override
  public <T> T getOption(Parameter<T> parameter) {
    usedOptions.add(parameter);
    return style.get(parameter);
  }

  @Override
  public void fill(Rect box, ThemedColor color) {
    add(new DrawCommand.Fill(DrawCommand.toShape(box), toRgb(color)));
  }

  @Override
  public void fill(double[] x, double[] y, ThemedColor color) {
    if (x.length > 2) {
      Path2D outline = createPath(x, y);
      outline.closePath();
      add(new DrawCommand.Fill(outline, toRgb(color)));
    }
  }

  @Override
  public void drawLine(double[] x, double[] y, ThemedColor color, double width) {
    drawDashedLine(x, y, color, width, List.of());
  }

  /** The lengths of dashes and gaps are in line widths. */
  void drawDashedLine(
      double[] x, double[] y, ThemedColor color, double width, List<Double> dashes) {
    if (x.length > 1) {
      List<Double> lengths = dashes.stream().map(length -> length * width).toList();
      add(new DrawCommand.Line(createPath(x, y), toRgb(color), width, lengths));
    }
  }

  @Override
  public void drawFrame(Rect box, ThemedColor color, double width) {
    double thickness = Math.max(pixelSize, snap(width));
    add(
        new DrawCommand.Line(
            DrawCommand.toShape(box.inset(-thickness / 2)), toRgb(color), thickness, List.of()));
  }

  @Override
  public void drawRaster(Raster raster, Rect box) {
    add(new DrawCommand.DrawRaster(raster, box));
  }

  @Override
  public void drawText(String text, double x, double y, TextStyle textStyle) {
    if (!text.isBlank()) {
      double size = getEm() * textStyle.size();
      createLine(text, textStyle)
          .toCommands(x, y, size, toRgb(textStyle.color()))
          .forEach(this::add);
      if (size < Math.min(MIN_LEGIBLE_SIZE, 0.75 * getEm())) {
        addWarning(
            "Some text is set below 6 pt so that it fits. Increase the figure’s size, or use fewer columns.");
      }
    }
  }

  @Override
  public double measureText(String text, TextStyle textStyle) {
    return createLine(text, textStyle).measureWidth() * getEm() * textStyle.size();
  }

  private TextLine createLine(String text, TextStyle textStyle) {
    return TextLine.of(toPrintable(text), textStyle, getOption(FigureStyleParameters.FONT));
  }

  /** Skips commands with empty or non-finite bounds, as the screen does. */
  private void add(DrawCommand command) {
    Rectangle2D bounds = command.getBounds();
    if (!bounds.isEmpty() && Double.isFinite(bounds.getMaxX() + bounds.getMaxY())) {
      commands.add(command);
    }
  }

  private static Path2D createPath(double[] x, double[] y) {
    var path = new Path2D.Double();
    path.moveTo(x[0], y[0]);
    for (int i = 1; i < x.length; i++) {
      path.lineTo(x[i], y[i]);
    }
    return path;
  }

  private static int toRgb(ThemedColor color) {
    return PRINT_COLORS.getOrDefault(color, color.light());
  }
}
