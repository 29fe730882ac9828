package org.kernelscope.data.source;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.options.Role;

/**
 * What a model's training data was like. Readers use it in place of statistics of the new data,
 * which may be a single image.
 *
 * @param sizes the sizes in which images are likely to be stored, most likely first
 * @param roles the roles that the training options gave to named columns and variables
 */
public record ExpectedInput(
    List<Size2D> sizes,
    int channels,
    SourceFormat format,
    Map<String, Role> roles,
    List<String> classNames) {
  /** Returns the expected size whose flattened images have {@code valueCount} values. */
  public Optional<Size2D> findFlattenedSize(long valueCount) {
    return sizes.stream()
        .filter(size ->
            size.area() == valueCount || (size.height() > 1 && 3 * size.area() == valueCount))
        .findFirst();
  }
}
