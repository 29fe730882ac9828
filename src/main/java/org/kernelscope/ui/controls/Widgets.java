package org.kernelscope.ui.controls;

import java.util.HashSet;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.event.EventTarget;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Slider;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.kernelscope.core.parameters.HasDisplayName;

/**
 * Factories for small styled controls. Style class names refer to the application's stylesheets.
 */
public final class Widgets {
  private Widgets() {}

  public static <N extends Node> N addStyles(N node, String... classes) {
    node.getStyleClass().addAll(classes);
    return node;
  }

  /** Creates a label that is never truncated. */
  public static Label createLabel(String text, String... classes) {
    var label = addStyles(new Label(text), classes);
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  /** Creates a wrapping label that is hidden and unmanaged while {@code text} is empty. */
  public static Label createMessage(ObservableValue<String> text, String... classes) {
    var label = addStyles(new Label(), classes);
    label.textProperty().bind(text);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    label.setMaxWidth(Double.MAX_VALUE);
    return bindVisible(label.textProperty().isNotEmpty(), label);
  }

  /**
   * Consumes drag events whose target received no press event, as when the press closed a popup.
   * The JavaFX slider skin throws on such events.
   */
  public static void ignoreDragsWithoutPress(Slider slider) {
    var pressedTargets = new HashSet<EventTarget>();
    slider.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> pressedTargets.add(press.getTarget()));
    slider.addEventFilter(MouseEvent.MOUSE_RELEASED, _ -> pressedTargets.clear());
    slider.addEventFilter(
        MouseEvent.MOUSE_DRAGGED,
        drag -> {
          if (!pressedTargets.contains(drag.getTarget())) {
            drag.consume();
          }
        });
  }

  public static Button createButton(String text, String help, Runnable action, String... classes) {
    var button = addStyles(new Button(text), classes);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    // A symbol such as + is no name for a screen reader.
    if (!text.isEmpty() && text.codePoints().noneMatch(Character::isLetterOrDigit)) {
      button.setAccessibleText(help);
    }
    return addTooltip(button, help);
  }

  /**
   * Creates an item without a mnemonic. {@code shortcut} has the form "Shortcut+O", or is empty.
   */
  public static MenuItem createMenuItem(String text, String shortcut, Runnable action) {
    var item = new MenuItem(text);
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> action.run());
    if (!shortcut.isEmpty()) {
      item.setAccelerator(KeyCombination.valueOf(shortcut));
    }
    return item;
  }

  /** Creates a region whose shape is defined by the style class {@code name}. */
  public static Region createIcon(String name) {
    return addStyles(new Region(), "icon", name);
  }

  /** Sets the tooltip and the accessible help of {@code control}. */
  public static <C extends Control> C addTooltip(C control, String help) {
    var tooltip = new Tooltip(help);
    tooltip.setShowDelay(Duration.millis(500));
    tooltip.setShowDuration(Duration.seconds(30));
    control.setTooltip(tooltip);
    control.accessibleHelpProperty().bind(tooltip.textProperty());
    return control;
  }

  /** Makes {@code node} visible and managed only while {@code condition} is true. */
  public static <N extends Node> N bindVisible(ObservableValue<Boolean> condition, N node) {
    node.visibleProperty().bind(condition);
    node.managedProperty().bind(node.visibleProperty());
    return node;
  }

  /** Creates a horizontal box with vertically centred children. */
  public static HBox createRow(Node... nodes) {
    return addStyles(new HBox(nodes), "row");
  }

  /** Creates a region that fills the remaining width of a row. */
  public static Region createSpacer() {
    var spacer = new Region();
    HBox.setHgrow(spacer, Priority.ALWAYS);
    return spacer;
  }

  /** Returns the display name of {@code constant}: WEIGHT_DECAY gives "Weight decay". */
  public static String formatEnum(Enum<?> constant) {
    return constant instanceof HasDisplayName named
        ? named.getDisplayName()
        : capitalize(constant.name().replace('_', ' ').toLowerCase(Locale.ROOT));
  }

  public static String capitalize(String text) {
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }
}
