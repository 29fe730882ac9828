package org.kernelscope.figure.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.figure.export.FigureFixtures.createCheckerboards;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.page.DrawCommand;
import org.kernelscope.figure.page.LengthUnits;
import org.kernelscope.figure.page.Page;
import org.kernelscope.figure.page.PagePreset;
import org.kernelscope.figure.page.Subfigure;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.ThemedColor;

class PageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"25.4mm|72", "2,54 CM|72", "3.5in|252", " 252 pt |252"})
  void parsesLengthInEveryUnit(String text, double points) {
    assertThat(LengthUnits.parsePoints(text)).isCloseTo(points, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(strings = {"85", "1mm", "-85mm", "9000mm", "infmm", "wide"})
  void rejectsLengthWithoutUnitOrOutOfRange(String text) {
    assertThatThrownBy(() -> LengthUnits.parsePoints(text))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(text);
  }

  @ParameterizedTest
  @EnumSource(PagePreset.class)
  void textStaysInBoundsWithoutOverlap(PagePreset preset) {
    Settings style =
        preset
            .applyTo(Settings.DEFAULTS)
            .with(FigureStyleParameters.TITLE, Optional.of("A long title ".repeat(15)));
    Page page =
        layOutPage(
            style,
            createCheckerboards(12, 7),
            FigureFixtures.createPlot("one", "a longer name", "three"),
            createCheckerboards(5, 3));
    List<Rectangle2D> lines =
        filterCommands(page, DrawCommand.Text.class).map(DrawCommand::getBounds).toList();
    var pageBounds = new Rectangle2D.Double(0, 0, page.width(), page.height());
    assertThat(page.commands()).allMatch(command -> pageBounds.contains(command.getBounds()));
    assertThat(lines).allMatch(line -> lines.stream().filter(line::intersects).count() == 1);
    assertThat(String.join(" ", listTexts(page))).contains("A long title ".repeat(15));
  }

  @Test
  void panelsAreLetteredInRowOrder() {
    Page page =
        layOutPage(
            PagePreset.PAGE.applyTo(Settings.DEFAULTS),
            createCheckerboards(3, 3),
            createCheckerboards(5, 5),
            createCheckerboards(7, 7));
    List<DrawCommand.Text> letters =
        filterCommands(page, DrawCommand.Text.class).filter(t -> t.text().startsWith("(")).toList();
    assertThat(letters).map(DrawCommand.Text::text).containsExactly("(a)", "(b)", "(c)");
    assertThat(letters).map(DrawCommand.Text::y).containsOnly(letters.getFirst().y());
    assertThat(letters).map(DrawCommand.Text::x).isSorted();
  }

  @Test
  void heightFitsContentUnlessSpecified() {
    Drawable square =
        (surface, area) ->
            surface.fill(area.withCenteredSize(area.width(), area.width()), ThemedColor.TEXT);
    Drawable filling = (surface, area) -> surface.fill(area, ThemedColor.TEXT);
    assertThat(layOutPage(Settings.DEFAULTS, square).height())
        .isCloseTo(LengthUnits.parsePoints("85mm"), within(0.1));
    assertThat(layOutPage(Settings.DEFAULTS, filling).height())
        .isCloseTo(LengthUnits.parsePoints("53mm"), within(2.0));
    assertThat(
            layOutPage(
                    Settings.DEFAULTS.with(FigureStyleParameters.HEIGHT, Optional.of("1in")),
                    filling)
                .height())
        .isEqualTo(72);
  }

  @Test
  void fontSizeIsIndependentOfWidth() {
    Page page =
        layOutPage(
            Settings.DEFAULTS
                .with(FigureStyleParameters.FONT_SIZE, 9.5)
                .with(FigureStyleParameters.WIDTH, "7in"),
            FigureFixtures.createPlot("a"));
    assertThat(filterCommands(page, DrawCommand.Text.class))
        .map(DrawCommand.Text::size)
        .containsOnly(9.5);
  }

  @Test
  void curvesHaveDistinctDashPatterns() {
    Page page =
        layOutPage(
            Settings.DEFAULTS.with(FigureStyleParameters.LEGEND, false),
            FigureFixtures.createPlot("a", "b", "c", "d", "e", "f", "g", "h"));
    assertThat(filterCommands(page, DrawCommand.Line.class).filter(line -> line.width() > 1))
        .map(DrawCommand.Line::dashes)
        .hasSize(8)
        .doesNotHaveDuplicates();
    assertThat(listTexts(page)).doesNotContain("a");
  }

  @Test
  void labelsCanBeReplacedOrOmitted() {
    Settings renamed = Settings.DEFAULTS.with(FigureStyleParameters.X_LABEL, Optional.of("step"));
    assertThat(listTexts(layOutPage(renamed, FigureFixtures.createPlot("a"))))
        .contains("step", "cost at β")
        .doesNotContain("iteration");
    assertThat(
            listTexts(
                layOutPage(
                    renamed.with(FigureStyleParameters.AXIS_LABELS, false),
                    FigureFixtures.createPlot("a"))))
        .doesNotContain("step", "cost at β");
    Settings bare =
        Settings.DEFAULTS
            .with(FigureStyleParameters.COLOR_BAR, false)
            .with(FigureStyleParameters.CAPTIONS, false);
    assertThat(listTexts(layOutPage(bare, createCheckerboards(4, 3)))).isEmpty();
  }

  @Test
  void colorMapAppliesToTilesAndColorBar() {
    Page page =
        layOutPage(
            Settings.DEFAULTS.with(FigureStyleParameters.COLOR_MAP, Optional.of(ColorMap.GREY)),
            createCheckerboards(2, 3));
    assertThat(
            filterCommands(page, DrawCommand.DrawRaster.class)
                .flatMapToInt(c -> IntStream.of(c.raster().copyColors())))
        .hasSize(2 * 9 + 128)
        .allMatch(color -> (color & 0xffffff) % 0x010101 == 0);
  }

  @Test
  void perTileScaleNormalizesEachKernel() {
    Page perTilePage =
        layOutPage(
            Settings.DEFAULTS.with(FigureStyleParameters.SCALE, FigureStyleParameters.Scale.EACH),
            createCheckerboards(2, 3));
    List<int[]> perTile =
        filterCommands(perTilePage, DrawCommand.DrawRaster.class)
            .map(c -> c.raster().copyColors())
            .toList();
    List<int[]> shared =
        filterCommands(
                layOutPage(Settings.DEFAULTS, createCheckerboards(2, 3)),
                DrawCommand.DrawRaster.class)
            .map(c -> c.raster().copyColors())
            .toList();
    assertThat(perTile.get(1)).isEqualTo(shared.get(0)).isNotEqualTo(shared.get(1));
    assertThat(String.join(" ", listTexts(perTilePage))).contains("tap ÷ peak");
  }

  @Test
  void pageRecordsUsedOptions() {
    assertThat(layOutPage(Settings.DEFAULTS, createCheckerboards(2, 3)).usedOptions())
        .contains(FigureStyleParameters.COLOR_MAP, FigureStyleParameters.SCALE)
        .doesNotContain(FigureStyleParameters.LEGEND);
    assertThat(layOutPage(Settings.DEFAULTS, FigureFixtures.createPlot("a", "b")).usedOptions())
        .contains(FigureStyleParameters.LEGEND)
        .doesNotContain(FigureStyleParameters.COLOR_MAP);
  }

  private static Page layOutPage(Settings style, Figure... figures) {
    return Page.of(
        Stream.of(figures).map(figure -> new Subfigure("", figure)).toList(), style, 600);
  }

  private static <M extends DrawCommand> Stream<M> filterCommands(Page page, Class<M> commandType) {
    return page.commands().stream().filter(commandType::isInstance).map(commandType::cast);
  }

  private static List<String> listTexts(Page page) {
    return filterCommands(page, DrawCommand.Text.class).map(DrawCommand.Text::text).toList();
  }
}
