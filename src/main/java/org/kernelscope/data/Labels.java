package org.kernelscope.data;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.data.source.NaturalOrder;

/** Assigns each image to a named class. Groups use the same representation. */
public final class Labels {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  private final List<String> classes;
  private final int[] indices;
  private final int[] counts;

  private Labels(List<String> classes, int[] indices) {
    this.classes = classes;
    this.indices = indices;
    counts = new int[classes.size()];
    for (int index : indices) {
      counts[index]++;
    }
  }

  /** From each image's class name. Numbers are ordered by value, and other names naturally. */
  public static Labels fromNames(List<String> names) {
    return fromNames(names, List.of());
  }

  /** The classes in {@code order} that have images come first, in that order. */
  static Labels fromNames(List<String> names, List<String> order) {
    Set<String> distinctNames = new HashSet<>(names);
    Comparator<String> natural = NaturalOrder::compare;
    Comparator<String> comparator =
        distinctNames.stream().allMatch(NUMBER.asMatchPredicate())
            ? Comparator.<String>comparingDouble(Double::parseDouble).thenComparing(natural)
            : natural;
    List<String> classes =
        Stream.concat(
                order.stream().filter(distinctNames::contains),
                distinctNames.stream().sorted(comparator))
            .distinct()
            .toList();
    Map<String, Integer> index = new HashMap<>();
    classes.forEach(name -> index.put(name, index.size()));
    return new Labels(
        classes,
        names.stream().mapToInt(name -> Objects.requireNonNull(index.get(name))).toArray());
  }

  /** The classes' names. Each has at least one image. */
  public List<String> classes() {
    return classes;
  }

  /** An image's class, as an index into {@link #classes}. */
  public int of(int image) {
    return indices[image];
  }

  /** The classes of some images. */
  public int[] of(int[] images) {
    return IntStream.of(images).map(this::of).toArray();
  }

  public String getClassName(int image) {
    return classes.get(indices[image]);
  }

  /** The number of images in each class. */
  public int[] counts() {
    return counts.clone();
  }
}
