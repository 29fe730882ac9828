package org.kernelscope.data.array;

import java.util.List;
import java.util.Optional;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.NdArray.StridedAxis;
import org.kernelscope.data.options.CountAxis;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.source.ExpectedInput;
import org.kernelscope.data.source.LoadContext;

/**
 * Finds the layout in which an array holds a model's input. The detectors estimate a layout from
 * the values and the number of images, which a few new images do not show reliably.
 */
final class ExpectedLayoutMatcher {
  private ExpectedLayoutMatcher() {}

  /**
   * Returns the layout whose images have an expected size, unless the options state a shape. For
   * flattened images it records their shape and count axis, and returns empty.
   */
  static Optional<AxisLayout> findLayout(
      NdArray array, Optional<Integer> labelCount, LoadContext context) {
    ExpectedInput expected = context.findExpectedInput().orElse(null);
    List<StridedAxis> axes = array.getNonSingletonAxes();
    if (expected == null || context.get(DataParameters.SHAPE).isPresent()) {
      return Optional.empty();
    }
    List<CountAxis> countAxes =
        context
            .get(DataParameters.COUNT_AXIS)
            .map(List::of)
            .orElseGet(() -> rankCountAxes(array, labelCount.isPresent()))
            .stream()
            .filter(
                axis -> labelCount.map(count -> count == getAxis(axes, axis).size()).orElse(true))
            .toList();
    // The model's own channel count is preferred to one that needs a conversion.
    for (int channels : List.of(expected.channels(), 1, 3)) {
      for (CountAxis countAxis : countAxes) {
        Optional<AxisLayout> layout =
            listLayouts(getAxis(axes, countAxis), axes).stream()
                .filter(candidate ->
                    expected.sizes().contains(candidate.extent())
                        && candidate.channels().size() == channels)
                .filter(candidate ->
                    channels == expected.channels() || channels == 1 || candidate.rows().size() > 1)
                .findFirst();
        if (layout.isPresent()) {
          context.recordDetected(DataParameters.COUNT_AXIS, countAxis);
          return layout;
        }
      }
    }
    if (axes.size() <= 2) {
      recordFlattenedShape(axes, countAxes, expected, context);
    }
    return Optional.empty();
  }

  private static List<CountAxis> rankCountAxes(NdArray array, boolean isLabeled) {
    List<StridedAxis> axes = array.getNonSingletonAxes();
    if (axes.size() == 3 && axes.getLast().size() == 3 && !isLabeled) {
      // A last axis of length 3 holds colours, and does not count three images.
      return List.of(CountAxis.FIRST, CountAxis.NONE);
    }
    return array.fromMatlab() && axes.size() > 2
        ? List.of(CountAxis.LAST, CountAxis.FIRST, CountAxis.NONE)
        : List.of(CountAxis.FIRST, CountAxis.NONE, CountAxis.LAST);
  }

  private static void recordFlattenedShape(
      List<StridedAxis> axes,
      List<CountAxis> countAxes,
      ExpectedInput expected,
      LoadContext context) {
    for (CountAxis countAxis : countAxes) {
      StridedAxis row = countAxis == CountAxis.LAST ? axes.getFirst() : axes.getLast();
      Optional<Size2D> size = expected.findFlattenedSize(row.size());
      if (size.isPresent() && (countAxis != CountAxis.NONE || axes.size() == 1)) {
        context.recordDetected(DataParameters.SHAPE, size.get());
        context.recordDetected(DataParameters.COUNT_AXIS, countAxis);
        return;
      }
    }
  }

  private static StridedAxis getAxis(List<StridedAxis> axes, CountAxis countAxis) {
    return switch (countAxis) {
      case FIRST -> axes.getFirst();
      case LAST -> axes.getLast();
      case NONE -> StridedAxis.SINGLETON;
    };
  }

  /** Lists the readings of the axes other than {@code count}, with channels last before first. */
  private static List<AxisLayout> listLayouts(StridedAxis count, List<StridedAxis> axes) {
    List<StridedAxis> others = axes.stream().filter(axis -> !axis.equals(count)).toList();
    return switch (others.size()) {
      case 1 -> List.of(AxisLayout.ofSignals(count, others.getFirst(), StridedAxis.SINGLETON));
      case 2 ->
          List.of(
              new AxisLayout(count, others.get(0), others.get(1), StridedAxis.SINGLETON),
              AxisLayout.ofSignals(count, others.get(0), others.get(1)),
              AxisLayout.ofSignals(count, others.get(1), others.get(0)));
      case 3 ->
          List.of(
              new AxisLayout(count, others.get(0), others.get(1), others.get(2)),
              new AxisLayout(count, others.get(1), others.get(2), others.get(0)));
      default -> List.of();
    };
  }
}
