package org.kernelscope.figure.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.geom.Rectangle2D;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.AxisLimits;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.page.DrawCommand;
import org.kernelscope.figure.page.Page;
import org.kernelscope.figure.page.PagePreset;
import org.kernelscope.figure.page.Subfigure;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;

class CompositeLayoutTest {
  private static final Settings WIDE = PagePreset.PAGE.applyTo(Settings.DEFAULTS);

  @Test
  void framesAlignAcrossRowsAndSpans() {
    Page page =
        Page.of(
            List.of(
                new Subfigure("", createLine(1, "short")),
                new Subfigure(
                    "a heading that is long enough to be wrapped over more than one line of its panel",
                    FigureFixtures.createPlot("a", "b")),
                new Subfigure(
                    "",
                    createLine(123_456, "long"),
                    Settings.DEFAULTS.with(FigureStyleParameters.SPAN, 2),
                    2)),
            WIDE.with(FigureStyleParameters.COLUMNS, Optional.of(2)),
            1200);
    List<Rectangle2D> frames = listFrames(page);
    assertThat(frames).hasSize(3);
    assertThat(frames.get(0).getMinY()).isCloseTo(frames.get(1).getMinY(), within(0.1));
    assertThat(frames.get(0).getMaxY()).isCloseTo(frames.get(1).getMaxY(), within(0.1));
    assertThat(frames.get(0).getMinX()).isCloseTo(frames.get(2).getMinX(), within(0.1));
    assertThat(frames.get(1).getMaxX()).isCloseTo(frames.get(2).getMaxX(), within(0.2));
  }

  @Test
  void sharedAxisHasSameTicksAndOneLabel() {
    List<String> texts =
        listTexts(
            layOut(
                WIDE.with(FigureStyleParameters.SHARE_AXES, FigureStyleParameters.SharedAxes.Y),
                createLine(3, "cost"),
                createLine(50, "cost")));
    assertThat(Collections.frequency(texts, "50")).isEqualTo(2);
    assertThat(texts).containsOnlyOnce("cost");
  }

  @Test
  void sharedColorScaleGivesEqualValuesEqualColorsAndOneBar() {
    Figure[] grids = {createGrid(1), createGrid(4)};
    List<DrawCommand.DrawRaster> shared =
        filter(layOut(WIDE, grids), DrawCommand.DrawRaster.class).toList();
    List<DrawCommand.DrawRaster> separate =
        filter(
                layOut(
                    WIDE.with(FigureStyleParameters.SCALE, FigureStyleParameters.Scale.PANEL),
                    grids),
                DrawCommand.DrawRaster.class)
            .toList();
    int colorOfOne = ColorScale.signed(4, "").getColor(1);
    assertThat(shared)
        .map(command -> command.raster().copyColors()[0])
        .hasSize(3)
        .filteredOn(color -> color == colorOfOne)
        .hasSize(2);
    assertThat(separate)
        .map(command -> command.raster().copyColors()[0])
        .hasSize(4)
        .filteredOn(color -> color == colorOfOne)
        .hasSize(1);
  }

  @Test
  void limitsClipCurveAtInterpolatedPoints() {
    Page page =
        layOut(
            Settings.DEFAULTS
                .with(FigureStyleParameters.X_LIMITS, Optional.of("0..1"))
                .with(FigureStyleParameters.Y_LIMITS, Optional.of("25..75")),
            createLine(100, "y"));
    Rectangle2D frame = listFrames(page).getFirst();
    Rectangle2D curve =
        filter(page, DrawCommand.Line.class)
            .filter(line -> line.width() > 1)
            .findFirst()
            .orElseThrow()
            .getBounds();
    assertThat(frame.contains(curve)).isTrue();
    assertThat(curve.getWidth() / frame.getWidth()).isCloseTo(0.5, within(0.03));
    assertThat(listTexts(page)).contains("30", "70").doesNotContain("80");
  }

  @Test
  void logScaleReportsOmittedPointsAndRejectsNonPositiveLimit() {
    Settings logarithmic =
        Settings.DEFAULTS.with(
            FigureStyleParameters.Y_SCALE, Optional.of(FigureStyleParameters.AxisScale.LOG));
    assertThat(layOut(logarithmic, createLine(100, "y")).warnings())
        .singleElement()
        .asString()
        .contains("omits 1 point");
    assertThatThrownBy(() ->
            layOut(
                logarithmic.with(FigureStyleParameters.Y_LIMITS, Optional.of("0..")),
                createLine(100, "y")))
        .hasMessageContaining("must be positive");
  }

  @ParameterizedTest
  @ValueSource(strings = {"5", "5..1", "1..1", "a..b", "1...5", "0..inf", "1..2..3"})
  void rejectsMalformedLimits(String text) {
    assertThatThrownBy(() -> AxisLimits.parse(text))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(text);
  }

  @Test
  void markupAppliesOnlyToTypedText() {
    Page page =
        layOut(
            Settings.DEFAULTS.with(
                FigureStyleParameters.LEGEND_TEXT, Optional.of("; \\gamma_{one} my_file")),
            FigureFixtures.createPlot("class_{a}^{b}", "second"));
    assertThat(listTexts(page)).contains("class_{a}^{b}", "γ", "one", " my_file");
    assertThat(filter(page, DrawCommand.Text.class).filter(text -> "one".equals(text.text())))
        .singleElement()
        .matches(text -> text.size() < 6);
  }

  @Test
  void serifPdfEmbedsGreekAndExponents() throws IOException {
    var out = new ByteArrayOutputStream();
    new FigureExporter(
            ExportableFigure.of("Plot", createLine(1, "γ₁ = 10⁻³"), FigureMetadata.EMPTY),
            PagePreset.IEEE.applyTo(Settings.DEFAULTS),
            ExportFormat.PDF)
        .write(out, CancellationToken.NEVER);
    assertThat(out.toString(StandardCharsets.ISO_8859_1))
        .contains("LiberationSerif", "FontFile2")
        .doesNotContain("Inter");
    assertThat(FigureFixtures.extractPdfText(out.toByteArray())).contains("γ", "−3");
  }

  @Test
  void wideTableKeepsFontSizeAndAlignsDecimalPoints() {
    var table =
        new TableFigure(
            Collections.nCopies(9, "Long header"),
            List.of(Collections.nCopies(9, "100.25 ± 1.0"), Collections.nCopies(9, "7.5 ± 10.0")));
    Page page = layOut(Settings.DEFAULTS, table);
    assertThat(page.warnings()).isEmpty();
    assertThat(filter(page, DrawCommand.Text.class))
        .allMatch(text -> text.size() == 8 && text.getBounds().getMaxX() < page.width());
    List<Double> positions =
        filter(page, DrawCommand.Text.class)
            .filter(text -> text.text().contains("."))
            .map(text ->
                text.x()
                    + text.size()
                        * text.getFont()
                            .measureWidth(text.text().substring(0, text.text().indexOf('.'))))
            .toList();
    assertThat(positions).hasSize(18);
    // The first block has four columns, and each of its cells is drawn in row order.
    for (int column = 0; column < 4; column++) {
      assertThat(positions.get(column + 4)).isCloseTo(positions.get(column), within(1e-6));
    }
  }

  @Test
  void tableThatMustShrinkIsReported() {
    assertThat(
            layOut(
                    Settings.DEFAULTS,
                    new TableFigure(List.of("name"), List.of(List.of("x".repeat(70)))))
                .warnings())
        .first()
        .asString()
        .contains("does not fit at 8 pt");
  }

  private static Plot createLine(double endValue, String yLabel) {
    return new Plot(
        PlotAxis.linear("x"),
        PlotAxis.linear(yLabel),
        List.of(
            Plot.Series.of(
                "line", ThemedColor.ACCENT, 2, i -> new Plot.DataPoint(i, i * endValue))));
  }

  private static Figure createGrid(float peak) {
    ImageStack stack = ImageStack.wrap(Size2D.square(2), 1, new float[][] {{1, 0, 0, peak}});
    return new ImageGridFigure(
        stack, ColorScale.signed(stack, "tap"), List.of(new ImageGridFigure.Label("1", 1, "")));
  }

  private static Page layOut(Settings style, Figure... figures) {
    return Page.of(
        Stream.of(figures).map(figure -> new Subfigure("", figure)).toList(), style, 1200);
  }

  private static List<Rectangle2D> listFrames(Page page) {
    return filter(page, DrawCommand.Line.class)
        .filter(line -> line.shape() instanceof Rectangle2D)
        .map(DrawCommand::getBounds)
        .toList();
  }

  private static List<String> listTexts(Page page) {
    return filter(page, DrawCommand.Text.class).map(DrawCommand.Text::text).toList();
  }

  private static <C extends DrawCommand> Stream<C> filter(Page page, Class<C> type) {
    return page.commands().stream().filter(type::isInstance).map(type::cast);
  }
}
