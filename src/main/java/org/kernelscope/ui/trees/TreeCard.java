package org.kernelscope.ui.trees;

import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleObjectProperty;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.tree.TreeFigure;
import org.kernelscope.figure.tree.TreeRenderData;
import org.kernelscope.figure.tree.Viewport;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.Widgets;

/** The card that draws the whole tree, with its tools and its SNR. */
final class TreeCard {
  private final TreesModel model;
  private final TreeCardFactory cards;

  TreeCard(TreesModel model) {
    this.model = model;
    cards = new TreeCardFactory(model);
  }

  Card createCard() {
    var mode = new SimpleObjectProperty<>(TreeFigure.Mode.SPACE);
    FigureView view =
        cards.createLinkedView(
            "tree-picture",
            cards.bindFigure(
                renderData ->
                    new TreeFigure(
                        renderData,
                        mode.get(),
                        cards.getHighlightedNode(),
                        model.collapsedEdgesProperty().getValue(),
                        model.viewportProperty().get()),
                mode,
                model.selectedNodeProperty(),
                model.collapsedEdgesProperty(),
                model.viewportProperty()));
    var gestures = new TreeGestures(model, view.getDrawableView());
    return cards
        .createCard(
            "Tree",
            "Each node is the convolution of the kernels from the root to it. Scroll to zoom, drag to pan, and double-click a node to fold it. Section II: Hᶠ.",
            view)
        .withFootnote(cards.bindText(TreeCard::formatSummary))
        .withWarning(cards.bindText(renderData -> renderData.snapshot().findWarning().orElse("")))
        .withFigure(() ->
            cards.createFigure(renderData ->
                new TreeFigure(
                    renderData,
                    mode.get(),
                    Optional.empty(),
                    model.collapsedEdgesProperty().getValue(),
                    Viewport.FULL)))
        .withFigureSpec(() ->
            FigureSpec.of(
                    mode.get() == TreeFigure.Mode.SPACE ? FigureKind.TREE : FigureKind.FREQUENCIES)
                .with(FigureSpec.FOLD, formatCollapsedEdges()))
        .withModes(mode)
        .withTool(
            Widgets.createButton(
                "Fold",
                "Fold or unfold the selected branch (Enter)",
                model::toggleCollapsed,
                "quiet"))
        .withTool(
            Widgets.createButton(
                "−", "Zoom out (−)", () -> gestures.zoom(1 / TreeGestures.ZOOM_STEP), "quiet"))
        .withTool(
            Widgets.createButton(
                "+", "Zoom in (+)", () -> gestures.zoom(TreeGestures.ZOOM_STEP), "quiet"))
        .withTool(
            Widgets.createButton("Fit", "Show the whole tree (0)", model::resetViewport, "quiet"));
  }

  private static String formatSummary(TreeRenderData renderData) {
    TreeSnapshot snapshot = renderData.snapshot();
    String taps = NumberFormats.formatCount(renderData.getTree().tapCount(), "tap");
    return snapshot
        .lastStats()
        .map(statistics -> {
          String snr = TreeRenderData.formatDecibels(statistics.snrMean());
          String worst =
              renderData.snr().size() > 1
                  ? ", worst " + TreeRenderData.formatDecibels(statistics.snrMin())
                  : "";
          return snapshot.problem().isDictionary()
              ? "%s · image SNR %s from %s codes per pixel"
                  .formatted(taps, snr, NumberFormats.formatRounded(snapshot.codesPerPixel(), 2))
              : "%s · SNR %s%s · %s"
                  .formatted(
                      taps,
                      snr,
                      worst,
                      snapshot.problem().codedImages().isEmpty()
                          ? "direct fit"
                          : "recovered from y");
        })
        .orElse(taps);
  }

  private Optional<String> formatCollapsedEdges() {
    return Optional.of(
            model.collapsedEdgesProperty().getValue().stream()
                .sorted()
                .map(String::valueOf)
                .collect(Collectors.joining(",")))
        .filter(list -> !list.isEmpty());
  }
}
