package org.kernelscope.ui.kernels;

import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.inspection.KernelMaskOverlay;
import org.kernelscope.figure.kernels.BeforeAfterFigures;
import org.kernelscope.figure.kernels.CostPlots;
import org.kernelscope.figure.kernels.KernelBankFigures;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;

/** The cards of the Kernels view. */
public final class KernelCards {
  private final KernelsModel model;
  private final Runnable onSelect;
  private final ObservableValue<Optional<TransformSnapshot>> snapshot;

  private enum KernelMode {
    TAPS,
    SPECTRA,
    HOLD
  }

  private enum MapMode {
    FEATURES(FigureKind.FEATURES),
    RESPONSES(FigureKind.RESPONSES),
    SCORED(FigureKind.SCORED);

    private final FigureKind kind;

    MapMode(FigureKind kind) {
      this.kind = kind;
    }
  }

  private enum CostMode {
    TOTAL,
    TERMS,
    GAP
  }

  /** {@code onSelect} runs after the user has selected a kernel in one of the cards. */
  public KernelCards(KernelsModel model, Runnable onSelect) {
    this.model = model;
    this.onSelect = onSelect;
    snapshot = model.displayedSnapshotProperty();
  }

  /** Creates the card of the first layer's taps, or of what a later layer's kernels respond to. */
  public Card createKernelsCard() {
    ObjectProperty<KernelMode> mode = new SimpleObjectProperty<>(KernelMode.TAPS);
    var later = new LaterKernelFigures(model);
    ObservableValue<Boolean> isLater = model.selectedLayerProperty().map(layer -> layer > 1);
    ObservableValue<Optional<BeforeAfterFigures>> comparison =
        bindComparison(model.getPreviousRun().bindPinnedLayer(mode.map(KernelMode.HOLD::equals)));
    ObservableValue<Drawable> liveFigure =
        bindWithMode(
            snapshot,
            mode,
            (run, selectedMode) ->
                selectedMode == KernelMode.SPECTRA
                    ? KernelBankFigures.createSpectraFigure(run)
                    : KernelBankFigures.createTapsFigure(run),
            Drawable.BLANK);
    ObservableValue<Drawable> firstFigure =
        liveFigure.flatMap(live ->
            comparison.map(pair -> pair.map(BeforeAfterFigures::createTapsFigure).orElse(live)));
    ObservableValue<String> liveFootnote =
        bindWithMode(
            snapshot,
            mode,
            (run, selectedMode) ->
                switch (selectedMode) {
                  case TAPS -> "";
                  case SPECTRA -> describeFrequencyAxis(run);
                  case HOLD -> "Change a setting: these kernels stay beside the new ones.";
                },
            "");
    ObservableValue<String> firstFootnote =
        liveFootnote.flatMap(live ->
            comparison.map(pair -> pair.map(BeforeAfterFigures::formatCaption).orElse(live)));
    return createCard(
            "Kernels",
            "The bank T: the taps of each kernel, or how strongly it passes each frequency. Equation 4. Hold shows the kernels from before a change beside the current ones. For a later layer: the input patches that each kernel responds to most strongly, or the earlier kernels that it draws on.",
            isLater.flatMap(showsLater -> showsLater ? later.figureProperty() : firstFigure))
        .withSubtitle(bindText(run -> run.bank().shape().toString()))
        .withFootnote(
            isLater.flatMap(showsLater -> showsLater ? later.footnoteProperty() : firstFootnote))
        .withWarning(bindText(run -> run.findUnusedKernelsWarning().orElse("")))
        .withOptionalFigureSpec(() ->
            Optional.of(
                    createSpec(
                        isLater.getValue()
                            ? later.getKind()
                            : mode.get() == KernelMode.SPECTRA
                                ? FigureKind.SPECTRA
                                : FigureKind.KERNELS))
                .filter(_ -> isLater.getValue() || comparison.getValue().isEmpty()))
        .withTool(
            Widgets.bindVisible(
                isLater.map(showsLater -> !showsLater),
                Widgets.addStyles(SegmentedButtons.of(mode), "modes")))
        .withTool(Widgets.bindVisible(isLater, later.createModeButtons()));
  }

  public Card createFeaturesCard() {
    ObjectProperty<MapMode> mode = new SimpleObjectProperty<>(MapMode.FEATURES);
    ObservableValue<Boolean> isScored = mode.map(MapMode.SCORED::equals);
    ObservableValue<Drawable> scored = model.getLayerFigures().bindScoredFeatures(isScored);
    ObservableValue<Optional<FeatureMaps>> layerMaps = model.getLayerFigures().mapsProperty();
    // The pixel sums and the zero fraction describe the thresholded maps, not the scored ones.
    ObservableValue<Optional<FeatureMaps>> pixelMaps =
        isScored.flatMap(hidden -> layerMaps.map(maps -> maps.filter(_ -> !hidden)));
    ObservableValue<Drawable> pixelFigure =
        bindWithMode(
            pixelMaps,
            mode,
            (maps, selectedMode) ->
                selectedMode == MapMode.FEATURES
                    ? KernelBankFigures.createFeaturesFigure(maps)
                    : KernelBankFigures.createResponsesFigure(maps),
            Drawable.BLANK);
    ObservableValue<Drawable> figure =
        isScored.flatMap(showsScored -> showsScored ? scored : pixelFigure);
    ObservableValue<Settings> settings = model.getSettingsModel().settingsProperty();
    var hoverHandler =
        new FeatureHoverHandler(
            pixelMaps.map(maps -> maps.filter(current -> current.layer() == 1)));
    Card card =
        createCard(
            "Features",
            "The selected image’s responses ST, and its features X = max(0, ST − β). Equations 6 and 28. Scored shows what the read-out gives the classifier.",
            hoverHandler.bindHighlight(figure),
            hoverHandler::attachTo);
    return card.withFigure(figure::getValue)
        .withSubtitle(layerMaps.map(maps -> maps.map(KernelCards::nameImage).orElse("")))
        .withFootnote(
            hoverHandler.bindText(
                isScored.flatMap(showsScored ->
                    showsScored
                        ? settings.map(current ->
                            "The classifier’s input. Read-out: "
                                + ClassifyParameters.describeReadout(current)
                                + ".")
                        : layerMaps.map(maps -> maps.map(KernelCards::describeMaps).orElse("")))))
        .withWarning(bindWithMode(snapshot, settings, KernelCards::describeZeroFeatures, ""))
        .withFigureSpec(() ->
            createSpec(mode.get().kind)
                .with(
                    FigureSpec.IMAGE, layerMaps.getValue().map(maps -> maps.image() + 1).orElse(1)))
        .withModes(mode);
  }

  public Card createCostCard() {
    ObjectProperty<CostMode> mode = new SimpleObjectProperty<>(CostMode.TOTAL);
    ObservableValue<Figure> figure =
        bindWithMode(
            snapshot,
            mode,
            (run, selectedMode) ->
                switch (selectedMode) {
                  case TOTAL -> CostPlots.createTotalPlot(run.history(), run.bank().shape());
                  case TERMS -> CostPlots.createTermsPlot(run.history(), run.bank().shape());
                  case GAP -> CostPlots.createGapPlot(run.history());
                },
            Drawable.BLANK);
    ObservableValue<Optional<BeforeAfterFigures>> comparison =
        bindComparison(model.getPreviousRun().layerProperty());
    ObservableValue<Optional<BeforeAfterFigures>> curves =
        mode.flatMap(selectedMode ->
            comparison.map(pair ->
                pair.filter(figures -> selectedMode != CostMode.TERMS && figures.hasCurves())));
    ObservableValue<Figure> overlay =
        Bindings.createObjectBinding(
            () ->
                curves
                    .getValue()
                    .<Figure>map(pair ->
                        pair.createCostPlot(history ->
                            mode.get() == CostMode.GAP
                                ? CostPlots.createGapPlot(history)
                                : CostPlots.createTotalPlot(history, pair.after().bank().shape())))
                    .orElseGet(figure::getValue),
            curves,
            figure);
    return createCard(
            "Cost",
            "The objective since the last change: whole, by term, or as the gap to its lowest value. Equation 11. The dashed curve is from before that change.",
            overlay)
        .withFigure(figure::getValue)
        .withFootnote(
            curves.map(pair -> pair.map(BeforeAfterFigures::findObjectiveWarning).orElse("")))
        .withFigureSpec(() ->
            createSpec(
                switch (mode.get()) {
                  case TOTAL -> FigureKind.COST;
                  case TERMS -> FigureKind.TERMS;
                  case GAP -> FigureKind.GAP;
                }))
        .withModes(mode);
  }

  Card createDiagnosticsCard() {
    var figure =
        snapshot.map(
            run -> run.map(KernelBankFigures::createDiagnosticsFigure).orElse(Drawable.BLANK));
    return createCard(
            "Bank",
            "How much each kernel is used over all the data, and how independent the kernels are: the σ of equation 19.",
            figure)
        .withFigureSpec(() -> createSpec(FigureKind.BANK))
        .withSubtitle(
            bindText(run ->
                run.activities().isEmpty()
                    ? ""
                    : NumberFormats.formatPercent(run.sparsity()) + " zero"));
  }

  private ObservableValue<Optional<BeforeAfterFigures>> bindComparison(
      ObservableValue<Optional<TransformSnapshot>> previous) {
    return bindWithMode(
        snapshot,
        previous,
        (after, before) -> before.map(layer -> new BeforeAfterFigures(layer, after)),
        Optional.empty());
  }

  private FigureSpec createSpec(FigureKind kind) {
    return FigureSpec.of(kind).with(FigureSpec.LAYER, model.selectedLayerProperty().getValue());
  }

  private Card createCard(String title, String help, ObservableValue<? extends Figure> figure) {
    return createCard(title, help, figure, _ -> {});
  }

  private Card createCard(
      String title,
      String help,
      ObservableValue<? extends Figure> figure,
      Consumer<DrawableView> configureView) {
    ObservableValue<KernelMask> mask = model.getSettingsModel().valueProperty(KernelMask.PARAMETER);
    var view =
        new FigureView(
            Bindings.createObjectBinding(
                () ->
                    KernelMaskOverlay.of(
                        figure.getValue(),
                        mask.getValue(),
                        model.selectedLayerProperty().getValue()),
                figure,
                mask,
                model.selectedLayerProperty()));
    configureView.accept(view.getDrawableView());
    view.setId(title.toLowerCase(Locale.ROOT) + "-figure");
    view.getDrawableView()
        .bindSelection(
            model.selectedKernelProperty(),
            target -> {
              if (target instanceof KernelIndex kernel) {
                model.selectedKernelProperty().set(kernel);
                onSelect.run();
              }
            });
    return new Card(title, help, view)
        .withStale(
            model
                .getRun()
                .stateProperty()
                .flatMap(state ->
                    snapshot.map(
                        layer -> state == SolverRunner.RunState.FAILED || layer.isEmpty())));
  }

  private ObservableValue<String> bindText(Function<TransformSnapshot, String> formatter) {
    return snapshot.map(run -> run.map(formatter).orElse(""));
  }

  private static <S, M, T> ObservableValue<T> bindWithMode(
      ObservableValue<Optional<S>> source,
      ObservableValue<M> mode,
      BiFunction<S, M, T> mapper,
      T fallback) {
    return Bindings.createObjectBinding(
        () -> source.getValue().map(value -> mapper.apply(value, mode.getValue())).orElse(fallback),
        source,
        mode);
  }

  private static String describeZeroFeatures(TransformSnapshot run, Settings scoring) {
    boolean isPooled =
        scoring.get(ClassifyParameters.READOUT) == ClassifyParameters.ReadoutKind.POOLED;
    return run.findZeroFeaturesWarning()
        .map(warning ->
            isPooled
                ? warning
                    + " The accuracy is that of the pooled responses, which ignore β: see Scored."
                : warning)
        .orElse("");
  }

  private static String describeFrequencyAxis(TransformSnapshot run) {
    return run.bank().shape().size().height() == 1
        ? "Frequency runs from 0 to ½ cycle per sample."
        : "Zero frequency is at the centre; the edges are ½ cycle per pixel.";
  }

  private static String nameImage(FeatureMaps maps) {
    return (maps.input().isOneDimensional() ? "signal " : "image ")
        + NumberFormats.formatInteger(maps.image() + 1L);
  }

  private static String describeMaps(FeatureMaps maps) {
    var fullSize = maps.run().training().dataset().images().extent();
    String summary = NumberFormats.formatPercent(maps.zeroFraction()) + " zero";
    if (!maps.region().extent().equals(fullSize)) {
      return summary + " · the middle " + maps.region().extent() + " of " + fullSize;
    }
    return maps.layer() > 1
        ? summary
        : summary
            + " · point at a "
            + (maps.input().isOneDimensional() ? "sample" : "pixel")
            + " to see its sum";
  }
}
