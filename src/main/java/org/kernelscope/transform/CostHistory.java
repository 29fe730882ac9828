package org.kernelscope.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A run's costs: the start's, then one for each iteration. Immutable, and cheap to extend. */
public final class CostHistory {
  public static final CostHistory EMPTY = new CostHistory(null, 0);

  private final @Nullable Node newest;
  private final int size;

  /**
   * The cost after one iteration.
   *
   * @param sampleFraction the fraction of the pixels on which it was evaluated; costs are
   *     comparable only at equal fractions
   */
  public record Entry(int iteration, ObjectiveTerms cost, double sampleFraction) {}

  private record Node(Entry entry, @Nullable Node previous) {}

  private CostHistory(@Nullable Node newest, int size) {
    this.newest = newest;
    this.size = size;
  }

  /** With one more iteration. */
  public CostHistory plus(ObjectiveTerms cost, double sampleFraction) {
    return new CostHistory(new Node(new Entry(size, cost, sampleFraction), newest), size + 1);
  }

  /** Returns the history up to and including {@code iteration}. */
  public CostHistory truncate(int iteration) {
    CostHistory prefix = this;
    while (prefix.newest != null && prefix.size > iteration + 1) {
      prefix = new CostHistory(prefix.newest.previous(), prefix.size - 1);
    }
    return prefix;
  }

  public int size() {
    return size;
  }

  public Optional<Entry> last() {
    return Optional.ofNullable(newest).map(Node::entry);
  }

  /** Oldest first. */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>(size);
    for (Node node = newest; node != null; node = node.previous()) {
      entries.add(node.entry());
    }
    return List.copyOf(entries.reversed());
  }

  /**
   * The total costs by iteration that compare with the last one. If only the last is on all the
   * data, the sample's costs are shifted by a constant to end there.
   */
  public SortedMap<Integer, Double> getComparableTotals() {
    SortedMap<Integer, Double> totals = new TreeMap<>();
    if (newest != null) {
      Entry last = newest.entry();
      Entry previous = newest.previous() == null ? last : newest.previous().entry();
      double shift =
          previous.sampleFraction() == last.sampleFraction()
              ? 0
              : last.cost().total() - previous.cost().total();
      entries().stream()
          .filter(entry -> entry.sampleFraction() == previous.sampleFraction())
          .forEach(entry -> totals.put(entry.iteration(), entry.cost().total() + shift));
      totals.put(last.iteration(), last.cost().total());
    }
    return totals;
  }
}
