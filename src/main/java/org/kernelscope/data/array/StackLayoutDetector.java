package org.kernelscope.data.array;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.csv.ColumnRoles;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.NdArray.StridedAxis;
import org.kernelscope.data.options.CountAxis;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.source.LoadContext;

/** Identifies the count, row, column and channel axes of a 3-D or 4-D array. */
final class StackLayoutDetector {
  private static final int MAX_COLOR_CHANNELS = 4;
  private static final int MAX_SIGNAL_CHANNELS = ColumnRoles.MAX_SIGNAL_CHANNELS;

  /** The logarithm of a ratio of roughness that is unlikely to be chance. */
  private static final double SIGNIFICANT_LOG_RATIO = 0.15;

  private final NdArray array;
  private final LoadContext context;
  private final List<StridedAxis> axes;

  StackLayoutDetector(NdArray array, LoadContext context) {
    this.array = array;
    this.context = context;
    axes = array.getNonSingletonAxes();
  }

  /** Returns true if two axes are a few channels and many time samples, rather than an image. */
  static boolean isRecording(StridedAxis firstAxis, StridedAxis otherAxis) {
    int shorter = Math.min(firstAxis.size(), otherAxis.size());
    return shorter <= MAX_SIGNAL_CHANNELS
        && Math.max(firstAxis.size(), otherAxis.size()) >= Math.max(32, 10 * shorter);
  }

  /** Signals whose longer axis is time. */
  static AxisLayout createSignalLayout(
      StridedAxis count, StridedAxis firstAxis, StridedAxis otherAxis) {
    return firstAxis.size() >= otherAxis.size()
        ? AxisLayout.ofSignals(count, firstAxis, otherAxis)
        : AxisLayout.ofSignals(count, otherAxis, firstAxis);
  }

  /** Returns an image layout from two axes, or from three of which one end is the channels. */
  static AxisLayout createImageLayout(StridedAxis count, List<StridedAxis> otherAxes) {
    return switch (otherAxes.size()) {
      case 1 -> AxisLayout.ofSignals(count, otherAxes.getFirst(), StridedAxis.SINGLETON);
      case 2 ->
          new AxisLayout(count, otherAxes.getFirst(), otherAxes.getLast(), StridedAxis.SINGLETON);
      default ->
          hasChannelsFirst(
                  otherAxes.get(0).size(), otherAxes.get(1).size(), otherAxes.get(2).size())
              ? new AxisLayout(count, otherAxes.get(1), otherAxes.get(2), otherAxes.get(0))
              : new AxisLayout(count, otherAxes.get(0), otherAxes.get(1), otherAxes.get(2));
    };
  }

  /** The channels are the shorter end, unless a cube has more bands than rows or columns. */
  private static boolean hasChannelsFirst(long first, long middle, long last) {
    return first < last
        && first != middle
        && (first <= MAX_SIGNAL_CHANNELS || middle * middle > first * last);
  }

  /** Returns the layout, given the count axes that the labels and the options allow. */
  AxisLayout detect(List<CountAxis> candidateAxes) {
    List<CountAxis> matchingAxes =
        candidateAxes.stream()
            .filter(axis ->
                context.get(DataParameters.SHAPE).equals(Optional.of(createLayout(axis).extent())))
            .toList();
    List<CountAxis> remainingAxes = matchingAxes.isEmpty() ? candidateAxes : matchingAxes;
    CountAxis axis =
        remainingAxes.size() == 1
            ? remainingAxes.getFirst()
            : axes.size() == 3 ? selectCountAxis3d(remainingAxes) : selectCountAxis4d();
    if (axis == CountAxis.NONE && axes.size() == 4) {
      throw createError("%s has too many axes to be one image.", array.describe());
    }
    AxisLayout layout = createLayout(axis);
    if (matchingAxes.isEmpty() && context.get(DataParameters.SHAPE).isPresent()) {
      throw createError(
          "--shape is for flattened rows, and %s is a stack of %s: use --resize to change the size.",
          array.describe(), layout.extent());
    }
    context.recordDetected(DataParameters.COUNT_AXIS, axis);
    int depth = layout.channels().size();
    boolean isDeep =
        axis != CountAxis.NONE && layout.rows().size() > 1 && depth > MAX_COLOR_CHANNELS;
    if (isDeep
        && layout.extent().equals(Size2D.square(depth))
        && !context.isLegacy()
        && !context.get(DataParameters.AS_CHANNELS)) {
      throw createError(
          "%s holds 3-D volumes, which are not read: save their slices as images, or read the slices as channels with --as-channels.",
          array.describe());
    }
    String hint =
        isDeep
            ? "; if they are volumes, their slices are these channels"
            : axis == CountAxis.LAST && axes.size() == 3
                ? "; --count-axis none reads a spectral cube"
                : array.name().contains("idx")
                    ? "; --transpose turns them if they lie on their side, as EMNIST’s do"
                    : "";
    context.addNote("%s is read as %s%s", array.describe(), describeLayout(axis), hint);
    return layout;
  }

  private AxisLayout createLayout(CountAxis axis) {
    StridedAxis count =
        switch (axis) {
          case FIRST -> axes.getFirst();
          case LAST -> axes.getLast();
          case NONE -> StridedAxis.SINGLETON;
        };
    List<StridedAxis> otherAxes =
        axes.stream().filter(otherAxis -> !otherAxis.equals(count)).toList();
    if (otherAxes.size() != 2) {
      return createImageLayout(count, otherAxes);
    }
    AxisLayout imageLayout = createImageLayout(count, otherAxes);
    boolean matchesShape =
        context.get(DataParameters.SHAPE).equals(Optional.of(imageLayout.extent()));
    return !matchesShape
            && (context.get(DataParameters.AS_CHANNELS)
                || isRecording(otherAxes.getFirst(), otherAxes.getLast()))
        ? createSignalLayout(count, otherAxes.getFirst(), otherAxes.getLast())
        : imageLayout;
  }

  private CountAxis selectCountAxis3d(List<CountAxis> candidateAxes) {
    int first = axes.get(0).size();
    int middle = axes.get(1).size();
    int last = axes.get(2).size();
    if (array.axes().size() == 4 && array.axes().getFirst().size() > 1) {
      // The channel axis of length 1 shows the convention: H × W × 1 × N is MATLAB's and SPORCO's.
      return array.axes().get(2).size() == 1
              && (array.fromMatlab()
                  || (!context.isLegacy()
                      && (first == middle || !isRecording(axes.get(1), axes.get(2)))))
          ? CountAxis.LAST
          : CountAxis.FIRST;
    }
    boolean smooth =
        axes.subList(0, 2).stream()
            .allMatch(axis ->
                AxisVariation.computeRoughness(array, axis)
                    < MatrixLayoutDetector.MAX_SMOOTH_ROUGHNESS);
    if (candidateAxes.contains(CountAxis.NONE)
        && (array.axes().getFirst().size() == 1 || (last == 3 && (smooth || first == middle)))) {
      return CountAxis.NONE;
    }
    if ((first == middle) != (middle == last)) {
      return middle == last ? CountAxis.FIRST : CountAxis.LAST;
    }
    if (!smooth && isRecording(axes.get(1), axes.get(2)) && !array.fromMatlab()) {
      return CountAxis.FIRST;
    }
    // An image has similar roughness along both axes, so the axis that differs is the count axis.
    double evidence = computeAnisotropy(axes.getLast()) - computeAnisotropy(axes.getFirst());
    if (!array.fromMatlab()) {
      return smooth && evidence > 3 * SIGNIFICANT_LOG_RATIO ? CountAxis.LAST : CountAxis.FIRST;
    }
    if (Math.abs(evidence) < SIGNIFICANT_LOG_RATIO) {
      throw context.createQuestion(
          array.describe() + " can be read in two ways",
          DataParameters.COUNT_AXIS,
          List.of(CountAxis.FIRST, CountAxis.LAST),
          this::describeLayout);
    }
    return evidence > 0 ? CountAxis.LAST : CountAxis.FIRST;
  }

  private double computeAnisotropy(StridedAxis end) {
    return Math.abs(
        Math.log(
            AxisVariation.computeMeanDifference(array, end, 1)
                / AxisVariation.computeMeanDifference(array, axes.get(1), 1)));
  }

  private CountAxis selectCountAxis4d() {
    Comparator<CountAxis> byPlausibility =
        Comparator.<CountAxis, Boolean>comparing(
                axis -> createLayout(axis).channels().size() <= MAX_COLOR_CHANNELS)
            .thenComparingInt(axis ->
                Math.min(createLayout(axis).rows().size(), createLayout(axis).columns().size()))
            .thenComparing(axis -> axis == (array.fromMatlab() ? CountAxis.LAST : CountAxis.FIRST));
    return Collections.max(List.of(CountAxis.FIRST, CountAxis.LAST), byPlausibility);
  }

  private String describeLayout(CountAxis axis) {
    AxisLayout layout = createLayout(axis);
    int channels = layout.channels().size();
    return NumberFormats.formatCount(
            layout.count().size(), layout.rows().size() == 1 ? "signal" : "image")
        + " of "
        + layout.extent()
        + (channels > 1 ? " with " + channels + " channels" : "");
  }
}
