package org.kernelscope.data.array;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.source.SizeLimits;

/** Reads a variable as one label, group or name for each image. */
final class MetadataColumnReader {
  /** Arrays with more classes than this are not searched for being one-hot. */
  private static final int MAX_ONE_HOT_CLASSES = 10_000;

  private MetadataColumnReader() {}

  /**
   * The entries of a list of strings, a vector or a one-hot matrix; nothing for other variables. An
   * entry is empty where the number is NaN or infinite.
   */
  static Optional<List<String>> readEntries(Variable variable) {
    return switch (variable) {
      case Variable.StringArray texts -> Optional.of(texts.values());
      case NdArray array when array.countElements() == 0 -> Optional.empty();
      case NdArray array when array.getNonSingletonAxes().size() == 2 ->
          decodeOneHot(array, array.getNonSingletonAxes())
              .or(() -> decodeOneHot(array, array.getNonSingletonAxes().reversed()));
      case NdArray array
          when array.getNonSingletonAxes().size() < 2
              && array.countElements() <= SizeLimits.MAX_IMAGES -> {
        Map<Double, String> labelCache = new HashMap<>();
        yield Optional.of(
            Arrays.stream(array.toRowMajor())
                .mapToObj(value -> labelCache.computeIfAbsent(value, NdArray::formatLabel))
                .toList());
      }
      case NdArray _, Variable.CellArray _, Variable.Unreadable _ -> Optional.empty();
    };
  }

  /** Each row has one 1, among 0s or −1s. */
  private static Optional<List<String>> decodeOneHot(
      NdArray array, List<NdArray.StridedAxis> axes) {
    NdArray.StridedAxis rows = axes.getFirst();
    NdArray.StridedAxis classes = axes.getLast();
    if (classes.size() > MAX_ONE_HOT_CLASSES) {
      return Optional.empty();
    }
    List<String> labels = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < classes.size(); column++) {
        double value = array.values().get(row * rows.stride() + column * classes.stride());
        if (value == 1) {
          labels.add(String.valueOf(array.fromMatlab() ? column + 1 : column));
        } else if (value != 0 && value != -1) {
          return Optional.empty();
        }
      }
      if (labels.size() != row + 1) {
        return Optional.empty();
      }
    }
    return Optional.of(labels);
  }
}
