package org.kernelscope.data.format;

/** Random access to an array's elements, in storage order. */
@FunctionalInterface
public interface ElementAccessor {
  double get(long index);

  /** Fills {@code target} with the consecutive elements from {@code start}. */
  default void copyTo(long start, float[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] = (float) get(start + i);
    }
  }

  /** Declares that a range will not be read again, so that its memory can be freed. */
  default void release(long from, long to) {}
}
