package org.kernelscope.figure.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.tree.ConvolutionalTree;

/**
 * Lays out a tree's nodes in a rectangle, in the arrangement that gives the largest tiles: top-down
 * or left to right, with the terminal nodes in one row or staggered over two. A single chain may
 * wrap onto a second row.
 */
final class TreeLayout {
  /** Margins for the root and for the terminal nodes' captions, in levels. */
  private static final double ROOT_MARGIN = 0.3;

  private static final double CAPTION_MARGIN = 0.15;
  private static final double LEVEL_FILL_FRACTION = 0.8;
  private static final double LANE_FILL_FRACTION = 0.87;

  /** A later arrangement replaces an earlier one only if its tiles are larger by this factor. */
  private static final double MIN_SIZE_GAIN = 1.1;

  private final ConvolutionalTree tree;
  private final Set<Integer> collapsed;
  private final Rect area;

  /** Indexed by node + 1, like {@code levels}: the position among the terminal nodes. */
  private final double[] lanePositions;

  private final int[] levels;
  private final List<Integer> visibleNodes = new ArrayList<>();
  private final List<Integer> terminalNodes = new ArrayList<>();
  private final int depth;

  /** By level, the minimum distance between two inner nodes, in terminal nodes. */
  private final double[] minInnerSpacings;

  private final Arrangement arrangement;

  private enum Arrangement {
    DOWN,
    STAGGERED,
    RIGHT,
    WRAPPED
  }

  TreeLayout(ConvolutionalTree tree, Set<Integer> collapsed, Rect area) {
    this.tree = tree;
    this.collapsed = collapsed;
    this.area = area;
    lanePositions = new double[tree.edgeCount() + 1];
    levels = new int[tree.edgeCount() + 1];
    visit(ConvolutionalTree.ROOT, 0);
    depth = Arrays.stream(levels).max().orElseThrow();
    minInnerSpacings = computeMinInnerSpacings();
    Arrangement best = Arrangement.DOWN;
    for (Arrangement other : Arrangement.values()) {
      best = getTileSize(other) > MIN_SIZE_GAIN * getTileSize(best) ? other : best;
    }
    arrangement = best;
  }

  private void visit(int node, int level) {
    levels[node + 1] = level;
    if (node != ConvolutionalTree.ROOT) {
      visibleNodes.add(node);
    }
    List<Integer> children = tree.children(node);
    if (isTerminal(node)) {
      lanePositions[node + 1] = terminalNodes.size();
      terminalNodes.add(node);
    } else {
      children.forEach(child -> visit(child, level + 1));
      lanePositions[node + 1] =
          (lanePositions[children.getFirst() + 1] + lanePositions[children.getLast() + 1]) / 2;
    }
  }

  private double[] computeMinInnerSpacings() {
    double[] spacings = new double[depth + 1];
    double[] lastPositions = new double[depth + 1];
    Arrays.fill(spacings, Double.POSITIVE_INFINITY);
    Arrays.fill(lastPositions, Double.NEGATIVE_INFINITY);
    for (int node : visibleNodes) {
      if (!isTerminal(node)) {
        int level = levels[node + 1];
        spacings[level] = Math.min(spacings[level], lanePositions[node + 1] - lastPositions[level]);
        lastPositions[level] = lanePositions[node + 1];
      }
    }
    return spacings;
  }

  private boolean isTerminal(int node) {
    return tree.isLeaf(node) || collapsed.contains(node);
  }

  /** Returns the nodes with no collapsed ancestor, in pre-order. */
  List<Integer> getVisibleNodes() {
    return visibleNodes;
  }

  private static boolean isHorizontal(Arrangement candidate) {
    return candidate == Arrangement.RIGHT || candidate == Arrangement.WRAPPED;
  }

  private double getLevelSize(Arrangement candidate) {
    int count = candidate == Arrangement.WRAPPED ? Math.ceilDiv(depth, 2) : depth;
    double levelCount =
        count + ROOT_MARGIN + CAPTION_MARGIN + (candidate == Arrangement.STAGGERED ? 1 : 0);
    return (isHorizontal(candidate) ? area.width() : area.height()) / levelCount;
  }

  private double getLaneSize(Arrangement candidate) {
    return switch (candidate) {
      case DOWN -> area.width() / terminalNodes.size();
      case STAGGERED -> 2 * area.width() / (terminalNodes.size() + 1);
      case RIGHT -> area.height() / terminalNodes.size();
      case WRAPPED -> terminalNodes.size() == 1 ? area.height() / (2 + CAPTION_MARGIN) : 0;
    };
  }

  private double getTileSize(Arrangement candidate) {
    return Math.min(
        LEVEL_FILL_FRACTION * getLevelSize(candidate), LANE_FILL_FRACTION * getLaneSize(candidate));
  }

  /** Returns the space below a tile. */
  double getCaptionHeight() {
    return (isHorizontal(arrangement) ? getLaneSize(arrangement) : getLevelSize(arrangement))
        - getTileSize(arrangement);
  }

  /** Returns a node's tile bounds, which are empty for the root. */
  Rect getBounds(int node) {
    double tileSize = node == ConvolutionalTree.ROOT ? 0 : getTileSize(arrangement);
    if (arrangement == Arrangement.STAGGERED && !isTerminal(node)) {
      // Only terminal nodes are staggered, so inner nodes above adjacent ones have half a lane.
      tileSize =
          Math.min(
              tileSize,
              LANE_FILL_FRACTION
                  * getLaneSize(arrangement)
                  * minInnerSpacings[levels[node + 1]]
                  / 2);
    }
    double mainAxis = getMainCoordinate(node);
    double crossAxis = getCrossCoordinate(node);
    return (isHorizontal(arrangement)
            ? new Rect(mainAxis, crossAxis, 0, 0)
            : new Rect(crossAxis, mainAxis, 0, 0))
        .withCenteredSize(tileSize, tileSize);
  }

  /** Draws the edge into a node, from centre to centre: the tiles then cover its ends. */
  void drawEdge(DrawingSurface surface, int node, ThemedColor color, double width) {
    int parent = tree.parent(node);
    double bend =
        parent == ConvolutionalTree.ROOT || arrangement == Arrangement.WRAPPED
            ? getMainCoordinate(parent)
            : getMainCoordinate(parent) + getLevelSize(arrangement) / 2;
    double[] mainAxis = {getMainCoordinate(parent), bend, bend, getMainCoordinate(node)};
    double[] crossAxis = {
      getCrossCoordinate(parent),
      getCrossCoordinate(parent),
      getCrossCoordinate(node),
      getCrossCoordinate(node)
    };
    for (double[] positions : List.of(mainAxis, crossAxis)) {
      Arrays.setAll(positions, i -> surface.snap(positions[i] - width / 2) + width / 2);
    }
    boolean horizontal = isHorizontal(arrangement);
    surface.drawLine(
        horizontal ? mainAxis : crossAxis, horizontal ? crossAxis : mainAxis, color, width);
  }

  private double getMainCoordinate(int node) {
    double level = levels[node + 1];
    if (node != ConvolutionalTree.ROOT && isTerminal(node)) {
      level = depth + (arrangement == Arrangement.STAGGERED ? lanePositions[node + 1] % 2 : 0);
    }
    if (isInSecondRow(node)) {
      level = 2 * Math.ceilDiv(depth, 2) + 1 - level;
    }
    double start = isHorizontal(arrangement) ? area.x() : area.y();
    return start
        + getLevelSize(arrangement)
            * (node == ConvolutionalTree.ROOT ? ROOT_MARGIN / 2 : ROOT_MARGIN + level - 0.5);
  }

  /** Returns true if the node is in the second row of a wrapped chain. */
  private boolean isInSecondRow(int node) {
    return arrangement == Arrangement.WRAPPED && levels[node + 1] > Math.ceilDiv(depth, 2);
  }

  private double getCrossCoordinate(int node) {
    double lanes =
        arrangement == Arrangement.STAGGERED
            ? lanePositions[node + 1] / 2
            : lanePositions[node + 1];
    return (isHorizontal(arrangement) ? area.y() : area.x())
        + (lanes + (isInSecondRow(node) ? 1.5 : 0.5)) * getLaneSize(arrangement);
  }
}
