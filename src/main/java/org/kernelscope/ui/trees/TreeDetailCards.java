package org.kernelscope.ui.trees;

import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.tree.FlopCountFigure;
import org.kernelscope.figure.tree.FrequencyTilingFigure;
import org.kernelscope.figure.tree.SharingPlot;
import org.kernelscope.figure.tree.SolverComparisonPlots;
import org.kernelscope.figure.tree.TreeDataFigures;
import org.kernelscope.figure.tree.TreePathFigure;
import org.kernelscope.figure.tree.TreeRenderData;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;

/** Creates the cards beside and below the tree. */
final class TreeDetailCards {
  private static final double REDRAW_ITERATION_RATIO = 1.08;

  private final TreesModel model;
  private final TreeCardFactory cards;

  /** Selects the figure of the data card. */
  private enum DataCardMode {
    IMAGE,
    CODES
  }

  TreeDetailCards(TreesModel model) {
    this.model = model;
    cards = new TreeCardFactory(model);
  }

  Card createTilingCard() {
    return cards
        .createCard(
            "Frequencies",
            "How the atoms partition the frequencies. Those under the selected node are in colour; click to select one. Section IV.",
            cards.createLinkedView(
                "tiling",
                cards.bindFigure(
                    renderData -> new FrequencyTilingFigure(renderData, cards.getHighlightedNode()),
                    model.selectedNodeProperty())))
        .withFigure(() ->
            cards.createFigure(
                renderData -> new FrequencyTilingFigure(renderData, Optional.empty())))
        .withFigureSpec(() -> FigureSpec.of(FigureKind.TILING));
  }

  Card createOperationsCard() {
    return cards
        .createCard(
            "Operations",
            "Floating-point operations per pixel to apply all the atoms once, with a multiply-add as two.",
            new FigureView(
                cards.bindFigure(renderData -> new FlopCountFigure(renderData.operations()))))
        .withFigureSpec(() -> FigureSpec.of(FigureKind.OPERATIONS))
        .withSubtitle(cards.bindText(_ -> "per pixel"));
  }

  Card createPathCard(BranchAnimation branchAnimation) {
    var view =
        new FigureView(
            branchAnimation.bindFigure(
                cards.bindFigure(
                    renderData ->
                        new TreePathFigure(renderData, model.selectedNodeProperty().get()),
                    model.selectedNodeProperty())));
    return cards
        .createCard(
            "Path",
            "The kernels from the root to the selected node, each on its support with its dilation d, and their convolution. Section II: H = h ∗ … ∗ h.",
            view)
        .withSubtitle(
            Bindings.createStringBinding(
                () ->
                    model
                        .renderDataProperty()
                        .getValue()
                        .map(renderData ->
                            renderData.describeNode(model.selectedNodeProperty().get().edge()))
                        .orElse(""),
                model.renderDataProperty(),
                model.selectedNodeProperty()))
        .withFigure(() ->
            cards.createFigure(
                renderData -> new TreePathFigure(renderData, model.selectedNodeProperty().get())))
        .withFigureSpec(() ->
            FigureSpec.of(FigureKind.BRANCH)
                .with(FigureSpec.EDGE, Optional.of(model.selectedNodeProperty().get().edge())))
        .withTool(branchAnimation.getButton());
  }

  Card createDataCard() {
    var mode = new SimpleObjectProperty<>(DataCardMode.IMAGE);
    ObservableValue<Boolean> hasImage =
        model
            .renderDataProperty()
            .map(current -> current.flatMap(TreeRenderData::estimate).isPresent());
    FigureView view =
        cards.createLinkedView(
            "tree-data",
            cards.bindFigure(
                renderData ->
                    mode.get() == DataCardMode.CODES && renderData.estimate().isPresent()
                        ? TreeDataFigures.createCodesFigure(renderData)
                        : TreeDataFigures.createReconstructionFigure(renderData),
                mode));
    Card card =
        cards
            .createCard(
                "Data",
                "What the tree learns from: an image, with its estimate and its codes, or else the target atoms. Section II: y ≈ Σ xᶠ ∗ Hᶠ.",
                view)
            .withSubtitle(
                cards.bindText(renderData -> renderData.estimate().isEmpty() ? "the targets" : ""))
            .withFigureSpec(() ->
                FigureSpec.of(
                    mode.get() == DataCardMode.CODES && hasImage.getValue()
                        ? FigureKind.CODES
                        : FigureKind.RECONSTRUCTION))
            .withTool(
                Widgets.bindVisible(
                    hasImage, Widgets.addStyles(SegmentedButtons.of(mode), "modes")));
    // The Sharing card replaces the targets, which the Path card also draws.
    card.visibleProperty()
        .bind(
            model
                .renderDataProperty()
                .map(current ->
                    current
                        .filter(renderData ->
                            hasSharingCurve(renderData) && renderData.estimate().isEmpty())
                        .isEmpty()));
    return card;
  }

  /** The card is visible only for a clustered tree. */
  Card createSharingCard() {
    var view =
        new FigureView(
            cards.bindFigure(renderData ->
                hasSharingCurve(renderData) ? SharingPlot.of(renderData) : Drawable.BLANK));
    view.setId("sharing-curve");
    Card card =
        cards
            .createCard(
                "Sharing",
                "Mean atom SNR against operations per pixel, from a single trunk on the left to one branch per atom on the right. The trial fits have a sharing of 1, 0.6, 0.3, 0.15 and 0.",
                view)
            .withFigureSpec(() -> FigureSpec.of(FigureKind.SHARING));
    card.visibleProperty()
        .bind(
            model
                .renderDataProperty()
                .map(current -> current.filter(TreeDetailCards::hasSharingCurve).isPresent()));
    return card;
  }

  private static boolean hasSharingCurve(TreeRenderData renderData) {
    return !renderData.snapshot().config().sharingCurve().isEmpty();
  }

  Card createSolversCard() {
    var metric = new SimpleObjectProperty<>(SolverComparisonPlots.PlotMetric.COST);
    var plottedResult = new SimpleObjectProperty<Optional<TreeRunResult>>(Optional.empty());
    model
        .getRun()
        .statusProperty()
        .subscribe(status -> {
          if (status.state() != SolverRunner.RunState.RUNNING
              || !isRecent(plottedResult.get(), status.snapshot())) {
            plottedResult.set(status.snapshot());
          }
        });
    var view =
        new FigureView(
            Bindings.<Figure>createObjectBinding(
                () ->
                    SolverComparisonPlots.of(
                        plottedResult
                            .getValue()
                            .map(current -> current.comparison().runs())
                            .orElse(List.of()),
                        metric.get()),
                plottedResult,
                metric));
    view.setId("race");
    return cards
        .createCard(
            "Solvers",
            "Both solvers on the same problem from the same start, against the time that each has used. Section III.",
            view)
        .withFigureSpec(() ->
            FigureSpec.of(
                metric.get() == SolverComparisonPlots.PlotMetric.COST
                    ? FigureKind.RACE
                    : FigureKind.SNR))
        .withModes(metric);
  }

  /**
   * Throttles redraws: a chart is the most expensive card, and one step is barely visible on a
   * logarithmic axis.
   */
  private static boolean isRecent(Optional<TreeRunResult> plotted, Optional<TreeRunResult> latest) {
    return plotted
        .flatMap(previous ->
            latest
                .filter(previous::isSameRun)
                .filter(current ->
                    current.getIterationCount() > previous.getIterationCount()
                        && current.getIterationCount()
                            < REDRAW_ITERATION_RATIO * previous.getIterationCount()))
        .isPresent();
  }
}
