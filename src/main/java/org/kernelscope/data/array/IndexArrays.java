package org.kernelscope.data.array;

import static org.kernelscope.core.NumberFormats.formatCount;
import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.ParsedName;

/** Reads a split from arrays such as trainIdx and testIdx, which hold indices or 0/1 masks. */
public final class IndexArrays {
  private IndexArrays() {}

  /** Returns each image's partition. If one of the arrays is absent, its set is the remainder. */
  public static Optional<List<DataPartition>> read(
      String source, List<Variable> variables, int imageCount) {
    Map<DataPartition, NdArray> arrays = new EnumMap<>(DataPartition.class);
    for (Variable variable : variables) {
      if (variable instanceof NdArray array && array.getNonSingletonAxes().size() < 2) {
        arrays.putIfAbsent(ParsedName.of(array.name()).partition(), array);
      }
    }
    arrays.keySet().retainAll(Set.of(DataPartition.TRAINING, DataPartition.TEST));
    if (arrays.isEmpty()) {
      return Optional.empty();
    }
    // MATLAB counts from 1 and NumPy from 0, unless the range of the indices shows otherwise.
    var range =
        arrays.values().stream()
            .flatMapToDouble(array -> Arrays.stream(array.toRowMajor()))
            .summaryStatistics();
    int base =
        range.getMin() > 0
                && (range.getMax() == imageCount
                    || arrays.values().stream().anyMatch(NdArray::fromMatlab))
            ? 1
            : 0;
    DataPartition remainder =
        arrays.size() == 2
            ? DataPartition.UNSTATED
            : arrays.containsKey(DataPartition.TEST) ? DataPartition.TRAINING : DataPartition.TEST;
    List<DataPartition> partitions = new ArrayList<>(Collections.nCopies(imageCount, remainder));
    arrays.forEach((partition, array) -> {
      for (int image : toIndices(source, array, base, imageCount)) {
        DataPartition previous = partitions.set(image, partition);
        if (previous != remainder && previous != partition) {
          throw createError(
              "%s puts the same image in both the training set and the test set.", source);
        }
      }
    });
    if (!partitions.contains(DataPartition.TRAINING) || !partitions.contains(DataPartition.TEST)) {
      throw createError("%s leaves the training set or the test set empty.", source);
    }
    return Optional.of(partitions);
  }

  private static int[] toIndices(String source, NdArray array, int base, int imageCount) {
    double[] values = array.toRowMajor();
    if (values.length == imageCount
        && Arrays.stream(values).allMatch(value -> value == 0 || value == 1)) {
      return IntStream.range(0, imageCount).filter(i -> values[i] == 1).toArray();
    }
    for (double value : values) {
      if (value < base || value >= imageCount + base || value != Math.rint(value)) {
        throw createError(
            "%s in %s names image %s, but the dataset has %s.",
            array.name(),
            source,
            NumberFormats.formatExact(value),
            formatCount(imageCount, "image"));
      }
    }
    return Arrays.stream(values).mapToInt(value -> (int) value - base).toArray();
  }
}
