package org.kernelscope.data.source;

import static org.kernelscope.data.source.ReadErrors.createError;

import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.MemoryGuard;

/** The documented size limits. Each is checked against a header, before the data is read. */
public final class SizeLimits {
  public static final int MAX_IMAGES = 2_000_000;
  public static final int MAX_VALUES_PER_IMAGE = 1 << 28;
  public static final int MAX_ROWS = 20_000_000;
  public static final int MAX_COLUMNS = 1 << 21;
  public static final long MAX_VALUES = 1L << 32;

  /** The memory of an image's name, label and list entries. */
  private static final int OVERHEAD_BYTES_PER_IMAGE = 200;

  private SizeLimits() {}

  /** Refuses images that are too many, too large, or more than memory holds. */
  public static void requireImages(String source, long count, Size2D extent, int channels) {
    requireCount(source, count);
    requireImage(source, extent, channels);
    double values = (double) count * extent.area() * channels;
    checkLimit(source, values, MAX_VALUES, "values");
    MemoryGuard.checkMemory(
        values * Float.BYTES + (double) count * OVERHEAD_BYTES_PER_IMAGE,
        "Holding " + NumberFormats.formatCount(count, "image") + " of " + extent,
        "Use fewer images, or make them smaller with --resize or --no-colour.");
  }

  public static void requireCount(String source, long count) {
    checkLimit(source, (double) count, MAX_IMAGES, "images");
  }

  public static void requireImage(String source, Size2D extent, int channels) {
    checkLimit(
        source, (double) extent.area() * channels, MAX_VALUES_PER_IMAGE, "values in one image");
  }

  /** Refuses an array that is too large, or more than memory holds. */
  public static void requireArray(String source, double values, int bytesPerValue) {
    checkLimit(source, values, MAX_VALUES, "values");
    MemoryGuard.checkMemory(values * bytesPerValue, "Reading " + source, "Save a part of it.");
  }

  public static void checkLimit(String source, double actual, long limit, String unit) {
    if (actual > limit) {
      throw createError("%s has %,.0f %s, and the limit is %,d.", source, actual, unit, limit);
    }
  }
}
