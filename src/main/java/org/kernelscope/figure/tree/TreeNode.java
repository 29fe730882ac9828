package org.kernelscope.figure.tree;

import org.kernelscope.tree.ConvolutionalTree;

/** The subject of a hit region: the node at the end of an edge. */
public record TreeNode(int edge) {
  /** Returns this node, or a representative leaf if the tree has no such node. */
  public TreeNode resolveIn(ConvolutionalTree tree) {
    return edge >= 0 && edge < tree.edgeCount()
        ? this
        : new TreeNode(tree.leaves().get(Math.min(1, tree.leaves().size() - 1)));
  }
}
