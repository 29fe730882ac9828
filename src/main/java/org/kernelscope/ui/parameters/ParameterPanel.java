package org.kernelscope.ui.parameters;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.ui.controls.Widgets;

/** A view's column of parameters. Errors that no single parameter caused are shown at the top. */
public final class ParameterPanel extends ScrollPane {
  private final SettingsModel model;
  private final HBox header;
  private final Label heading = Widgets.createLabel("", "heading");
  private final VBox column = Widgets.addStyles(new VBox(), "column");
  private List<Node> rows = List.of();

  public ParameterPanel(String title, SettingsModel model) {
    this.model = model;
    getStyleClass().add("parameters");
    heading.setText(title);
    header = Widgets.createRow(heading, Widgets.createSpacer());
    column
        .getChildren()
        .addAll(header, Widgets.createMessage(model.errorProperty(Optional.empty()), "problem"));
    setContent(column);
    setFitToWidth(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
  }

  /** Binds the title. */
  public void bindTitle(ObservableValue<String> title) {
    heading.textProperty().bind(title);
  }

  /** Adds {@code control}, such as a preset menu, to the header. */
  public void addTool(Node control) {
    header.getChildren().add(control);
  }

  /** Adds and returns the row for {@code parameter}. */
  public ParameterRow add(Parameter<?> parameter) {
    var row = new ParameterRow(model, parameter);
    add(row);
    return row;
  }

  public void add(Node node) {
    column.getChildren().add(node);
  }

  /** Adds a control above all the others. */
  public void addFirst(Node node) {
    column.getChildren().add(2, node);
  }

  /** Returns all rows, visible or not. Call it only after the last row has been added. */
  public List<Node> getRows() {
    if (rows.isEmpty()) {
      rows = List.copyOf(column.getChildren());
    }
    return rows;
  }

  /** Shows only the rows that match {@code filter}. */
  public void filterRows(Predicate<Node> filter) {
    List<Node> matching = getRows().stream().filter(filter).toList();
    if (!matching.equals(column.getChildren())) {
      column.getChildren().setAll(matching);
    }
  }

  /** Adds a collapsed section, whose rows are created when it is first expanded. */
  public void addCollapsedSection(String summary, Supplier<List<Node>> rowFactory) {
    var more =
        Widgets.addStyles(new ToggleButton("More: " + summary, Widgets.createIcon("fold")), "more");
    more.setId("more");
    var section =
        Widgets.bindVisible(more.selectedProperty(), Widgets.addStyles(new VBox(), "folded"));
    more.setOnAction(_ -> {
      if (section.getChildren().isEmpty()) {
        section.getChildren().addAll(rowFactory.get());
      }
      applyCss();
      layout();
      setVvalue(getVmax());
    });
    column.getChildren().addAll(more, section);
  }
}
