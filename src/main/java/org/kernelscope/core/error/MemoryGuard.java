package org.kernelscope.core.error;

import org.kernelscope.core.NumberFormats;

/** Rejects an allocation that cannot fit in the heap, before it starts. */
public final class MemoryGuard {
  /** The remainder is reserved for the garbage collector and the window. */
  private static final double USABLE_HEAP_FRACTION = 0.85;

  private MemoryGuard() {}

  /**
   * Throws an {@link InvalidInputException} if {@code bytes} exceeds the usable heap.
   *
   * @param operation the message's subject, such as "Holding 60,000 images"
   * @param remedy a sentence that says which parameter to reduce
   */
  public static void checkMemory(double bytes, String operation, String remedy) {
    double usableBytes = Runtime.getRuntime().maxMemory() * USABLE_HEAP_FRACTION;
    if (bytes > usableBytes) {
      throw new InvalidInputException(
          "%s needs %s GB of memory, and %s GB is available. %s"
              .formatted(operation, formatGigabytes(bytes), formatGigabytes(usableBytes), remedy));
    }
  }

  private static String formatGigabytes(double bytes) {
    return NumberFormats.formatRounded(bytes / 1e9, 3);
  }
}
