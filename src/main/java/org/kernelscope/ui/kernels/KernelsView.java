package org.kernelscope.ui.kernels;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.ui.browser.DatasetBrowser;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.Drawer;
import org.kernelscope.ui.controls.ViewLayout;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.Theme;
import org.kernelscope.ui.services.View;

/** The dataset, the learner's cards and its parameters, side by side. */
public final class KernelsView implements View {
  private final KernelsModel model;
  private final ViewLayout layout;

  /** {@code inspector} opens when a kernel is selected, and replaces the lower row of cards. */
  public KernelsView(KernelsModel model, Card classificationCard, Drawer inspector) {
    this.model = model;
    var cards = new KernelCards(model, inspector::open);
    Card costCard = cards.createCostCard();
    Card diagnosticsCard = cards.createDiagnosticsCard();
    Node formula =
        TransformFormula.create(
            model.displayedSnapshotProperty().map(layer -> layer.flatMap(TransformSnapshot::cost)));
    Stream.of(costCard, diagnosticsCard, classificationCard, formula)
        .forEach(
            node -> Widgets.bindVisible(inspector.openProperty().map(isOpen -> !isOpen), node));
    var grid =
        new CardGrid(
            CardGrid.createColumn(
                1,
                CardGrid.createRow(
                    57,
                    CardGrid.createCell(1, cards.createKernelsCard()),
                    CardGrid.createCell(1, cards.createFeaturesCard())),
                CardGrid.createRow(
                    43,
                    CardGrid.createCell(32, costCard),
                    CardGrid.createCell(24, diagnosticsCard),
                    CardGrid.createCell(44, classificationCard))));
    layout =
        new ViewLayout(grid, new Region())
            .withBrowser(
                new DatasetBrowser(
                    model.getDatasetModel(),
                    model
                        .getRun()
                        .snapshotProperty()
                        .map(run -> run.map(KernelsView::describeTrainingSet).orElse(""))))
            .withBanner(new PipelineStrip(model))
            .withBanner(formula)
            .withDrawer(inspector);
    layout.getStylesheets().add(Theme.getStylesheetUrl("pipeline"));
    Map<Integer, Node> panels = new HashMap<>();
    layout
        .rightProperty()
        .bind(
            model
                .selectedLayerProperty()
                .map(layer -> panels.computeIfAbsent(layer, _ -> KernelsPanel.of(model, layer))));
  }

  @Override
  public Node getNode() {
    return layout;
  }

  @Override
  public Optional<ObservableRunner<?>> getRunner() {
    return Optional.of(model.getRun());
  }

  @Override
  public Optional<SettingsModel> getSettings() {
    return Optional.of(model.getSettingsModel());
  }

  private static String describeTrainingSet(TransformRun run) {
    ImageStack images = run.training().preparedImages().images();
    return run.training().split().isEmpty()
        ? "Learning from all of them"
        : "Learning from "
            + NumberFormats.formatCount(
                images.count(), images.isOneDimensional() ? "training signal" : "training image");
  }
}
