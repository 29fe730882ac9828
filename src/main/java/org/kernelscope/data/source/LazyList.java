package org.kernelscope.data.source;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** An immutable list that stores no element, and computes one at each access. */
public final class LazyList<T> extends AbstractList<T> {
  private final int size;
  private final IntFunction<T> element;

  public LazyList(int size, IntFunction<T> element) {
    this.size = size;
    this.element = element;
  }

  /** Returns a view of a few lists, one after another. */
  public static <T> List<T> concatenate(List<List<T>> lists) {
    return new LazyList<>(
        lists.stream().mapToInt(List::size).sum(),
        index -> {
          int list = 0;
          int offset = index;
          while (offset >= lists.get(list).size()) {
            offset -= lists.get(list++).size();
          }
          return lists.get(list).get(offset);
        });
  }

  @Override
  public T get(int index) {
    return element.apply(Objects.checkIndex(index, size));
  }

  @Override
  public int size() {
    return size;
  }
}
