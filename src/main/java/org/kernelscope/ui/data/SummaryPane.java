package org.kernelscope.ui.data;

import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.source.LoadReport;
import org.kernelscope.data.split.DatasetSummary;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.ui.browser.ControlNames;
import org.kernelscope.ui.controls.Widgets;

/** A dataset's summary fields, load notes and skipped files. */
final class SummaryPane extends ScrollPane {
  private static final int MAX_LISTED_FILES = 100;

  SummaryPane(ObservableValue<DataModel.SplitState> splitState) {
    getStyleClass().add("summary");
    setFitToWidth(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
    setMinSize(0, 0);
    splitState.subscribe(state -> setContent(createContent(state)));
  }

  private static Node createContent(DataModel.SplitState state) {
    var fieldGrid = Widgets.addStyles(new GridPane(), "facts");
    ColorScale scale = state.loaded().scale();
    var range =
        new DatasetSummary.SummaryField(
            "Values",
            NumberFormats.formatRounded(scale.low(), 4)
                + " to "
                + NumberFormats.formatRounded(scale.high(), 4));
    Stream.concat(state.summaryFields().stream(), Stream.of(range))
        .forEach(field -> {
          Label name = Widgets.createLabel(field.name(), "muted");
          GridPane.setValignment(name, VPos.TOP);
          fieldGrid.addRow(fieldGrid.getRowCount(), name, createWrappedLabel(field.value()));
        });
    var lines = Widgets.addStyles(new VBox(fieldGrid), "lines");
    Dataset dataset = state.loaded().dataset();
    dataset
        .notes()
        .forEach(note -> lines.getChildren().add(createWrappedLabel(note + ".", "hint")));
    List<LoadReport.SkippedFile> skipped = dataset.skipped();
    if (!skipped.isEmpty()) {
      lines
          .getChildren()
          .add(
              Widgets.createLabel(
                  NumberFormats.formatInteger(skipped.size()) + " skipped", "heading"));
    }
    skipped.stream()
        .limit(MAX_LISTED_FILES)
        .forEach(file ->
            lines
                .getChildren()
                .add(createWrappedLabel(file.file() + ": " + file.reason() + ".", "hint")));
    if (skipped.size() > MAX_LISTED_FILES) {
      lines
          .getChildren()
          .add(createWrappedLabel("“kernelscope inspect --json” lists the rest.", "hint"));
    }
    return lines;
  }

  private static Label createWrappedLabel(String text, String... styleClasses) {
    return Widgets.createMessage(
        new SimpleStringProperty(ControlNames.replaceOptions(text)), styleClasses);
  }
}
