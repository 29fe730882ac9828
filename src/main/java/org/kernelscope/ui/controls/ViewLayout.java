package org.kernelscope.ui.controls;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/**
 * The layout of every view: the browser on the left, cards in the centre, parameters on the right.
 */
public final class ViewLayout extends BorderPane {
  /** The fraction of the height that an open drawer takes. */
  private static final double DRAWER_FRACTION = 0.58;

  private final CardGrid cards;
  private final VBox content = Widgets.addStyles(new VBox(), "desk");

  public ViewLayout(CardGrid cards, Node parameters) {
    this.cards = cards;
    VBox.setVgrow(cards, Priority.ALWAYS);
    content.getChildren().add(cards);
    content.setMinSize(0, 0);
    setCenter(content);
    setRight(parameters);
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ESCAPE && cards.cardExpandedProperty().get()) {
            cards.collapseAll();
            key.consume();
          }
        });
  }

  /** Adds the browser, which is hidden while a card is expanded. The parameters stay visible. */
  public ViewLayout withBrowser(Node browser) {
    cards.cardExpandedProperty().subscribe(expanded -> setLeft(expanded ? null : browser));
    return this;
  }

  /** Adds {@code drawer} below the cards, while it is open. Call it after {@link #withBanner}. */
  public ViewLayout withDrawer(Drawer drawer) {
    Region node = drawer.getNode();
    node.prefHeightProperty().bind(content.heightProperty().multiply(DRAWER_FRACTION));
    VBox.setVgrow(node, Priority.SOMETIMES);
    ObservableValue<Boolean> isOpen = drawer.openProperty();
    Widgets.bindVisible(
        isOpen.flatMap(open -> drawer.cardExpandedProperty().map(expanded -> !(open && expanded))),
        cards);
    isOpen
        .flatMap(open -> cards.cardExpandedProperty().map(expanded -> open && !expanded))
        .subscribe(isVisible -> {
          content.getChildren().remove(node);
          if (isVisible) {
            content.getChildren().add(node);
          }
        });
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ESCAPE && !key.isConsumed() && isOpen.getValue()) {
            drawer.handleEscape();
            key.consume();
          }
        });
    return this;
  }

  /** Adds {@code banner}, such as the objective function, above the cards. */
  public ViewLayout withBanner(Node banner) {
    content.getChildren().add(content.getChildren().size() - 1, banner);
    return this;
  }
}
