package org.kernelscope.data.source;

import org.kernelscope.core.Size2D;

/**
 * How a source stores its images or signals.
 *
 * @param size the most frequent size that the reader returned, before any other preprocessing
 * @param sampleRate in Hz, or 0 if the source states none
 */
public record SourceFormat(Size2D size, double sampleRate) {
  /** The format of a source that has not been read. */
  public static final SourceFormat UNKNOWN = new SourceFormat(Size2D.square(1), 0);
}
