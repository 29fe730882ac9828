package org.kernelscope.ui.controls;

import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** Lays out cards by fixed weights, so that their content cannot change the layout. */
public final class CardGrid extends Region {
  private static final double GAP = 10;

  private final LayoutNode root;
  private final List<Card> cards = new ArrayList<>();
  private final ReadOnlyBooleanWrapper cardExpanded = new ReadOnlyBooleanWrapper();
  private List<String> nameFilter = List.of();

  /** A weighted node of the layout tree. */
  public sealed interface LayoutNode {
    double weight();
  }

  private record CardNode(double weight, Card card) implements LayoutNode {}

  private record SplitNode(double weight, boolean horizontal, List<LayoutNode> children)
      implements LayoutNode {}

  public CardGrid(LayoutNode root) {
    this.root = root;
    setMinSize(0, 0);
    setPrefSize(0, 0);
    collectCards(root);
    cards.forEach(card -> card.expandedProperty().subscribe(this::updateChildren));
    cards.forEach(card -> card.visibleProperty().subscribe(this::updateChildren));
    updateChildren();
  }

  public static LayoutNode createCell(double weight, Card card) {
    return new CardNode(weight, card);
  }

  /** Creates a horizontal split. */
  public static LayoutNode createRow(double weight, LayoutNode... children) {
    return new SplitNode(weight, true, List.of(children));
  }

  /** Creates a vertical split. */
  public static LayoutNode createColumn(double weight, LayoutNode... children) {
    return new SplitNode(weight, false, List.of(children));
  }

  /** True while one card is expanded. */
  public ReadOnlyBooleanProperty cardExpandedProperty() {
    return cardExpanded.getReadOnlyProperty();
  }

  public void collapseAll() {
    cards.forEach(card -> card.expandedProperty().set(false));
  }

  public List<Card> getCards() {
    return List.copyOf(cards);
  }

  /** Shows only the cards in {@code names}, or all cards if no name matches. */
  public void filterCards(List<String> names) {
    nameFilter = names;
    collapseAll();
    updateChildren();
  }

  @Override
  protected void layoutChildren() {
    // A filtered pair of cards is laid out side by side, to suit a wide screen.
    LayoutNode[] visible =
        getChildren().stream().map(card -> createCell(1, (Card) card)).toArray(LayoutNode[]::new);
    layoutNode(
        visible.length == 2 && cards.size() > 2 ? createRow(1, visible) : root,
        0,
        0,
        getWidth(),
        getHeight());
  }

  private void collectCards(LayoutNode node) {
    switch (node) {
      case CardNode leaf -> cards.add(leaf.card());
      case SplitNode split -> split.children().forEach(this::collectCards);
    }
  }

  /** Removes hidden cards from the scene graph, so that they are not painted. */
  private void updateChildren() {
    List<Card> available = cards.stream().filter(Card::isVisible).toList();
    List<Card> expanded =
        available.stream().filter(card -> card.expandedProperty().get()).limit(1).toList();
    List<Card> named =
        available.stream().filter(card -> nameFilter.contains(card.getName())).toList();
    List<Card> filtered = named.isEmpty() ? available : named;
    List<Card> visible = expanded.isEmpty() ? filtered : expanded;
    List<Node> children = getChildren();
    children.retainAll(visible);
    for (int i = 0; i < visible.size(); i++) {
      if (!children.contains(visible.get(i))) {
        children.add(i, visible.get(i));
      }
    }
    cardExpanded.set(!expanded.isEmpty());
  }

  private boolean hasVisibleCard(LayoutNode node) {
    return switch (node) {
      case CardNode leaf -> getChildren().contains(leaf.card());
      case SplitNode split -> split.children().stream().anyMatch(this::hasVisibleCard);
    };
  }

  private void layoutNode(LayoutNode node, double x, double y, double width, double height) {
    switch (node) {
      case CardNode leaf ->
          leaf.card().resizeRelocate(x, y, Math.max(0, width), Math.max(0, height));
      case SplitNode split -> {
        double length = (split.horizontal() ? width : height) + GAP;
        List<LayoutNode> children = split.children().stream().filter(this::hasVisibleCard).toList();
        double total = children.stream().mapToDouble(LayoutNode::weight).sum();
        double precedingWeight = 0;
        for (LayoutNode child : children) {
          double start = snapPositionX(length * precedingWeight / total);
          precedingWeight += child.weight();
          double size = snapPositionX(length * precedingWeight / total - GAP) - start;
          if (split.horizontal()) {
            layoutNode(child, x + start, y, size, height);
          } else {
            layoutNode(child, x, y + start, width, size);
          }
        }
      }
    }
  }
}
