package org.kernelscope.ui.lessons;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.Pane;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.parameters.ParameterPanel;
import org.kernelscope.ui.parameters.ParameterRow;

/** Looks up the selected view's cards and controls, and filters or highlights them. */
record ControlHighlighter(LessonContext context) {
  private static final PseudoClass HIGHLIGHTED = PseudoClass.getPseudoClass("cued");
  private static final PseudoClass COLLAPSED = PseudoClass.getPseudoClass("aside");
  private static final int MAX_STRIP_ROWS = 2;

  Optional<CardGrid> findGrid() {
    return findNode(CardGrid.class);
  }

  List<Card> getCards() {
    return findGrid().map(CardGrid::getCards).orElse(List.of());
  }

  /** Returns the parameters that are visible under the current settings. */
  List<Parameter<?>> getVisibleParameters() {
    return findNode(ParameterPanel.class).stream()
        .flatMap(panel -> panel.getRows().stream())
        .filter(Node::isVisible)
        .flatMap(row -> findParameter(row).stream())
        .toList();
  }

  /** Shows only the cards in {@code names}, or all cards if no name matches. */
  void showCards(List<String> names) {
    findGrid().ifPresent(grid -> grid.filterCards(names));
  }

  /**
   * Highlights the parameters in {@code keys}, and hides the others if {@code hideOthers} is true.
   * Up to {@link #MAX_STRIP_ROWS} remaining rows then move to {@code strip}, and the panel is
   * hidden.
   */
  void highlightControls(List<String> keys, boolean hideOthers, Pane strip) {
    Predicate<Node> isHighlighted =
        row -> findParameter(row).map(Parameter::key).filter(keys::contains).isPresent();
    Predicate<Node> isIncluded =
        row -> !hideOthers || isHighlighted.test(row) || row.getStyleClass().contains("problem");
    strip.getChildren().clear();
    findNode(ParameterPanel.class)
        .ifPresent(panel -> {
          panel
              .getRows()
              .forEach(row -> row.pseudoClassStateChanged(HIGHLIGHTED, isHighlighted.test(row)));
          boolean usesStrip =
              hideOthers
                  && panel.getRows().stream().filter(isHighlighted).count() <= MAX_STRIP_ROWS;
          panel.filterRows(row -> !usesStrip && isIncluded.test(row));
          panel.pseudoClassStateChanged(COLLAPSED, usesStrip);
          if (usesStrip && panel.getRows().stream().anyMatch(isHighlighted)) {
            strip.getChildren().setAll(panel.getRows().stream().filter(isIncluded).toList());
          }
        });
  }

  /**
   * Fires the button or menu item of a card whose text is {@code label}.
   *
   * @throws InvalidInputException if there is none
   */
  void fireControl(String label) {
    List<Node> nodes = getCards().stream().flatMap(card -> card.lookupAll("*").stream()).toList();
    for (Node node : nodes) {
      if (node instanceof ButtonBase button && label.equalsIgnoreCase(button.getText())) {
        button.fire();
        return;
      }
    }
    nodes.stream()
        .flatMap(
            node -> node instanceof MenuButton menu ? menu.getItems().stream() : Stream.empty())
        .filter(item -> label.equalsIgnoreCase(item.getText()))
        .findFirst()
        .orElseThrow(() ->
            new InvalidInputException(
                "This step asks for an action “"
                    + label
                    + "”, and no card has such a button or menu item."))
        .fire();
  }

  private static Optional<Parameter<?>> findParameter(Node node) {
    return node instanceof ParameterRow row ? Optional.of(row.getParameter()) : Optional.empty();
  }

  private <T> Optional<T> findNode(Class<T> type) {
    return Optional.ofNullable(
            context.selectedView().getValue().getNode().lookup(type.getSimpleName()))
        .map(type::cast);
  }
}
