package org.kernelscope.ui.export;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kernelscope.api.figures.DrawnView;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.ParameterPanel;
import org.kernelscope.ui.parameters.ParameterRow;

/**
 * The export dialog's options: those of the page, then the views, then those of the selected view.
 */
final class ExportOptionsPane {
  private final ExportModel model;
  private final ParameterPanel panel;

  ExportOptionsPane(ExportModel model) {
    this.model = model;
    panel = new ParameterPanel("Page", model.getStyle());
  }

  Node getNode() {
    return panel;
  }

  /**
   * Adds a row for each of {@code options} of the page's style, visible while the figure uses it.
   */
  void addPageOptions(List<Parameter<?>> options) {
    for (Parameter<?> option : options) {
      ParameterRow row = panel.add(option);
      if (option.equals(FigureStyleParameters.TITLE)) {
        row.withPrompt(new SimpleStringProperty("none"));
      }
      Widgets.bindVisible(
          option.equals(FigureStyleParameters.DPI)
              ? model
                  .formatProperty()
                  .map(format -> format == ExportFormat.PNG || format == ExportFormat.GIF)
              : model.previewProperty().map(preview -> preview.usedOptions().contains(option)),
          row);
    }
  }

  /** Adds the composer, with {@code keepControl} above it. */
  void addComposer(CompositionModel composition, ExportController controller, Node keepControl) {
    var viewList = new ViewListPane(composition, controller.getSavedFigures());
    // A view is replaced by its index when it has been drawn, so the order must not change
    // meanwhile.
    viewList.disableProperty().bind(model.getExportExecutor().busyProperty());
    panel.add(keepControl);
    panel.add(Widgets.createLabel("Panels", "heading"));
    panel.add(viewList);
    ObservableValue<Optional<FigureSpec>> selectedSpec =
        Bindings.createObjectBinding(
            () -> composition.findSelectedView().map(DrawnView::spec),
            composition.viewsProperty(),
            composition.selectedIndexProperty());
    var runsHolder = new VBox();
    ObservableValue<?> pickerKey =
        Bindings.createObjectBinding(
            () ->
                Map.entry(
                    composition.selectedIndexProperty().getValue(),
                    selectedSpec.getValue().map(spec -> List.of(spec.kind(), spec.runs()))),
            selectedSpec,
            composition.selectedIndexProperty());
    // The node keeps the binding reachable.
    runsHolder.setUserData(pickerKey);
    pickerKey.subscribe(_ ->
        runsHolder
            .getChildren()
            .setAll(
                selectedSpec
                    .getValue()
                    .flatMap(spec -> createRunPicker(spec, composition, controller))
                    .stream()
                    .toList()));
    panel.add(runsHolder);
    for (Parameter<?> option : FigureSpec.COMPARISON_OPTIONS) {
      panel.add(
          Widgets.bindVisible(
              selectedSpec.map(spec ->
                  spec.filter(current -> current.kind() == FigureKind.COMPARISON).isPresent()),
              new ParameterRow(composition.getViewOptions(), option)));
    }
    for (Parameter<?> option : FigureStyleParameters.PANEL) {
      panel.add(
          Widgets.bindVisible(
              Bindings.createBooleanBinding(
                  () ->
                      model
                          .previewProperty()
                          .getValue()
                          .isUsedByView(composition.selectedIndexProperty().getValue(), option),
                  model.previewProperty(),
                  composition.selectedIndexProperty()),
              new ParameterRow(composition.getViewStyle(), option)));
    }
    panel.addCollapsedSection(
        "iteration, image and others",
        () ->
            FigureSpec.OPTIONS.stream()
                .filter(option ->
                    !FigureSpec.COMPARISON_OPTIONS.contains(option)
                        && !option.equals(FigureSpec.PAPER_TREE))
                .<Node>map(option -> new ParameterRow(composition.getViewOptions(), option))
                .toList());
  }

  private static Optional<Node> createRunPicker(
      FigureSpec spec, CompositionModel composition, ExportController controller) {
    List<? extends RunEntry<?>> runs =
        controller.getHistory(spec).historyProperty().getValue().runs();
    return spec.kind().takesRuns() && runs.size() > 1
        ? Optional.of(new RunPicker(runs, spec.runs(), composition::selectRuns))
        : Optional.empty();
  }
}
