package org.kernelscope.ui.controls;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/**
 * A card's title, subtitle, tools and buttons. The title and the buttons stay on the first line. If
 * the tools or the subtitle do not fit there, they move below it, so that no text is truncated.
 */
final class CardHeader extends Region {
  private static final double GAP_EM = 0.45;

  private final Label title;
  private final Label subtitle;
  private final Region tools;
  private final Region buttons;

  private record Placement(Node node, Rectangle2D bounds) {}

  CardHeader(Label title, Label subtitle, Region tools, Region buttons) {
    this.title = title;
    this.subtitle = subtitle;
    this.tools = tools;
    this.buttons = buttons;
    subtitle.setWrapText(true);
    getStyleClass().add("card-header");
    getChildren().addAll(title, subtitle, tools, buttons);
    setMinSize(0, USE_PREF_SIZE);
  }

  @Override
  public Orientation getContentBias() {
    return Orientation.HORIZONTAL;
  }

  @Override
  protected double computePrefHeight(double width) {
    return computePlacements(width < 0 ? getWidth() : width).stream()
        .mapToDouble(placement -> placement.bounds().getMaxY())
        .max()
        .orElseThrow();
  }

  @Override
  protected void layoutChildren() {
    for (Placement placement : computePlacements(getWidth())) {
      Rectangle2D box = placement.bounds();
      placement
          .node()
          .resizeRelocate(
              snapPositionX(box.getMinX()), box.getMinY(), box.getWidth(), box.getHeight());
    }
  }

  private List<Placement> computePlacements(double width) {
    double gap = GAP_EM * title.getFont().getSize();
    double lineHeight = Math.max(measureHeight(buttons), measureHeight(tools));
    lineHeight = Math.max(lineHeight, measureHeight(title));
    List<Placement> placements = new ArrayList<>();
    double margin = snappedLeftInset();
    double left = margin + measureWidth(title) + gap;
    double right = width - measureWidth(buttons);
    placements.add(place(title, margin, 0, lineHeight));
    placements.add(place(buttons, right, 0, lineHeight));

    double bottom = lineHeight;
    if (measureWidth(tools) == 0 || left + measureWidth(tools) <= right) {
      right -= measureWidth(tools);
      placements.add(place(tools, right, 0, lineHeight));
    } else {
      placements.add(place(tools, 0, bottom, measureHeight(tools)));
      bottom += measureHeight(tools);
    }

    if (subtitle.getText().isEmpty() || left + measureWidth(subtitle) <= right) {
      placements.add(place(subtitle, left, 0, lineHeight));
    } else {
      double available = Math.max(0, width - margin);
      double height = snapSizeY(subtitle.prefHeight(available));
      placements.add(new Placement(subtitle, new Rectangle2D(margin, bottom, available, height)));
    }
    return placements;
  }

  private Placement place(Node node, double x, double y, double height) {
    return new Placement(node, new Rectangle2D(x, y, measureWidth(node), height));
  }

  private double measureWidth(Node node) {
    return snapSizeX(node.prefWidth(-1));
  }

  private double measureHeight(Node node) {
    return snapSizeY(node.prefHeight(-1));
  }
}
