package org.kernelscope.experiment.tree;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.design.TreeDesign;
import org.kernelscope.tree.learn.TreeLimits;

/** Retains the last design, so that a change of sharing, solver or seed repeats no trial fit. */
final class TreeDesignCache {
  private static final AtomicReference<@Nullable SoftReference<Entry>> LAST_ENTRY =
      new AtomicReference<>();

  private record Entry(List<CenteredGrid> targets, Optional<Integer> support, TreeDesign design) {}

  private TreeDesignCache() {}

  static TreeDesign getDesign(
      List<CenteredGrid> targets, Optional<Integer> support, ExecutionContext context) {
    SoftReference<Entry> reference = LAST_ENTRY.get();
    Entry entry = reference == null ? null : reference.get();
    if (entry == null || !entry.support.equals(support) || !entry.targets.equals(targets)) {
      var design =
          new TreeDesign(
              targets,
              support,
              tree -> TreeLimits.checkLimits(tree, targets.getFirst().extent(), 1, 1),
              context);
      entry = new Entry(targets, support, design);
      LAST_ENTRY.set(new SoftReference<>(entry));
    }
    return entry.design;
  }
}
