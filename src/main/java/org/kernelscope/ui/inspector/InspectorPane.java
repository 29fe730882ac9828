package org.kernelscope.ui.inspector;

import java.util.EnumMap;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.Drawer;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.services.Theme;

/** The inspector's header, above the cards of the selected page. */
public final class InspectorPane extends BorderPane implements Drawer {
  private final InspectorModel model;
  private final Map<InspectorPage, CardGrid> grids = new EnumMap<>(InspectorPage.class);
  private final ObservableValue<CardGrid> grid;

  public InspectorPane(InspectorModel model) {
    this.model = model;
    setId("inspector");
    setMinSize(0, 0);
    getStylesheets().add(Theme.getStylesheetUrl("inspector"));
    grid = model.pageProperty().map(page -> grids.computeIfAbsent(page, this::createGrid));
    centerProperty().bind(grid);
    setTop(createHeader());
    model.activeProperty().bind(sceneProperty().isNotNull());
  }

  @Override
  public Region getNode() {
    return this;
  }

  @Override
  public ObservableValue<Boolean> openProperty() {
    return model.openProperty();
  }

  @Override
  public ObservableValue<Boolean> cardExpandedProperty() {
    return grid.flatMap(CardGrid::cardExpandedProperty);
  }

  @Override
  public void open() {
    model.open();
  }

  @Override
  public void handleEscape() {
    if (cardExpandedProperty().getValue()) {
      grid.getValue().collapseAll();
    } else {
      model.close();
    }
  }

  private CardGrid createGrid(InspectorPage page) {
    var cards = new InspectorCards(model);
    return new CardGrid(
        CardGrid.createRow(
            1,
            page.listKinds().stream()
                .map(kind -> CardGrid.createCell(getWeight(kind), cards.createCard(kind)))
                .toArray(CardGrid.LayoutNode[]::new)));
  }

  private static double getWeight(FigureKind kind) {
    return switch (kind) {
      case TAPS -> 0.8;
      case STRONGEST, IMPORTANCE -> 1.4;
      default -> 1;
    };
  }

  private Node createHeader() {
    KernelsModel kernels = model.getKernels();
    Label title = Widgets.createLabel("", "heading");
    title
        .textProperty()
        .bind(
            kernels.selectedKernelProperty().map(_ -> "Kernel " + (model.getKernel().index() + 1)));
    var pages = Widgets.addStyles(SegmentedButtons.of(model.pageProperty()), "tabs");
    return Widgets.addStyles(
        Widgets.createRow(
            createIconButton("previous", "Previous kernel", () -> model.moveSelection(-1)),
            title,
            createIconButton("next", "Next kernel", () -> model.moveSelection(1)),
            createEnabledBox(),
            Widgets.createSpacer(),
            pages,
            createIconButton("close", "Close the inspector (Esc)", model::close)),
        "inspector-header");
  }

  private CheckBox createEnabledBox() {
    KernelsModel kernels = model.getKernels();
    ObservableValue<KernelMask> mask =
        kernels.getSettingsModel().valueProperty(KernelMask.PARAMETER);
    var isEnabled =
        Bindings.createBooleanBinding(
            () -> !mask.getValue().isDisabled(model.getKernel()),
            mask,
            kernels.selectedKernelProperty(),
            kernels.selectedLayerProperty());
    var box =
        Widgets.addTooltip(
            new CheckBox("Enabled"),
            "A disabled kernel is left out of scores, exported kernels and models");
    box.setId("kernel-enabled");
    box.setMinWidth(USE_PREF_SIZE);
    isEnabled.subscribe(box::setSelected);
    box.setOnAction(_ -> {
      model.toggleKernel();
      box.setSelected(isEnabled.get());
    });
    return box;
  }

  private static Button createIconButton(String icon, String help, Runnable action) {
    Button button = Widgets.createButton("", help, action, "quiet");
    button.setId("inspector-" + icon);
    button.setGraphic(Widgets.createIcon(icon));
    button.setAccessibleText(help);
    return button;
  }
}
