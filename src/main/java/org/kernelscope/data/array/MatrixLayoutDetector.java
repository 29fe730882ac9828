package org.kernelscope.data.array;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.NdArray.StridedAxis;
import org.kernelscope.data.options.CountAxis;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.source.LoadContext;

/** Reads a matrix or a vector: as flattened images or signals, or as one image or recording. */
final class MatrixLayoutDetector {
  /** An axis whose {@link AxisVariation#computeRoughness} is below this is space or time. */
  static final double MAX_SMOOTH_ROUGHNESS = 0.8;

  private final NdArray array;
  private final LoadContext context;
  private final StridedAxis rowAxis;
  private final StridedAxis columnAxis;
  private final Map<CountAxis, Optional<ImageShapeDetector>> shapesByAxis =
      new EnumMap<>(CountAxis.class);

  MatrixLayoutDetector(NdArray array, LoadContext context) {
    this.array = array;
    this.context = context;
    List<StridedAxis> axes = array.getNonSingletonAxes();
    rowAxis = axes.size() == 2 ? axes.getFirst() : StridedAxis.SINGLETON;
    columnAxis = axes.isEmpty() ? StridedAxis.SINGLETON : axes.getLast();
  }

  /** Returns the layout, given the count axes that the labels and the options allow. */
  AxisLayout detect(List<CountAxis> candidateAxes) {
    Optional<Size2D> shape = context.getResolved(DataParameters.SHAPE);
    if (rowAxis.size() == 1) {
      return createLayout(CountAxis.FIRST, shape);
    }
    boolean recording = StackLayoutDetector.isRecording(rowAxis, columnAxis);
    if (candidateAxes.contains(CountAxis.NONE)
        && (context.get(DataParameters.AS_CHANNELS)
            || (recording && context.isLegacy() && context.get(DataParameters.COLOR)))) {
      return StackLayoutDetector.createSignalLayout(StridedAxis.SINGLETON, rowAxis, columnAxis);
    }
    CountAxis axis =
        candidateAxes.size() == 1
            ? candidateAxes.getFirst()
            : shape
                .map(size -> selectAxisForShape(candidateAxes, size))
                .orElseGet(() -> estimateCountAxis(candidateAxes));
    context.recordDetected(DataParameters.COUNT_AXIS, axis);
    if (axis == CountAxis.NONE) {
      context.addNote(
          "%s is read as one image; --count-axis first reads its rows as signals",
          array.describe());
      return new AxisLayout(StridedAxis.SINGLETON, rowAxis, columnAxis, StridedAxis.SINGLETON);
    }
    return createLayout(axis, shape);
  }

  private CountAxis selectAxisForShape(List<CountAxis> candidateAxes, Size2D shape) {
    List<CountAxis> matchingAxes =
        candidateAxes.stream()
            .filter(axis ->
                axis == CountAxis.NONE
                    ? shape.equals(new Size2D(rowAxis.size(), columnAxis.size()))
                    : matchesLength(shape, getValueAxis(axis)))
            .toList();
    return matchingAxes.size() > 1
        ? estimateCountAxis(matchingAxes)
        : matchingAxes.stream().findFirst().orElse(candidateAxes.getFirst());
  }

  private CountAxis estimateCountAxis(List<CountAxis> candidateAxes) {
    double rowCorrelation =
        detectShape(CountAxis.FIRST).map(ImageShapeDetector::edgeCorrelation).orElse(0.0);
    double columnCorrelation =
        detectShape(CountAxis.LAST).map(ImageShapeDetector::edgeCorrelation).orElse(0.0);
    double verticalRoughness = AxisVariation.computeRoughness(array, rowAxis);
    double horizontalRoughness = AxisVariation.computeRoughness(array, columnAxis);
    if (rowCorrelation > 0 && columnCorrelation > 0) {
      // Poses or lightings that recur in each class also give the image axis a 2-D structure.
      return verticalRoughness < horizontalRoughness ? CountAxis.LAST : CountAxis.FIRST;
    }
    if (rowCorrelation > 0 || columnCorrelation > 0) {
      return rowCorrelation > 0 ? CountAxis.FIRST : CountAxis.LAST;
    }
    if (StackLayoutDetector.isRecording(rowAxis, columnAxis)) {
      return rowAxis.size() > columnAxis.size()
              && (columnAxis.size() < 8 || verticalRoughness < horizontalRoughness)
          ? CountAxis.LAST
          : CountAxis.FIRST;
    }
    if (candidateAxes.contains(CountAxis.NONE)
        && Math.max(verticalRoughness, horizontalRoughness) < MAX_SMOOTH_ROUGHNESS) {
      return CountAxis.NONE;
    }
    return verticalRoughness < 0.6 && horizontalRoughness > MAX_SMOOTH_ROUGHNESS
        ? CountAxis.LAST
        : CountAxis.FIRST;
  }

  private AxisLayout createLayout(CountAxis axis, Optional<Size2D> shape) {
    StridedAxis count = getCountAxis(axis);
    StridedAxis row = getValueAxis(axis);
    Optional<ImageShapeDetector> imageShape =
        shape.isPresent() ? applyShape(axis, shape.get()) : detectShape(axis);
    AxisLayout layout =
        imageShape
            .map(detected -> detected.toLayout(count, row, array.fromMatlab()))
            .orElse(AxisLayout.ofSignals(count, row, StridedAxis.SINGLETON));
    context.recordDetected(DataParameters.SHAPE, layout.extent());
    String reading =
        imageShape.isPresent()
            ? "images of "
                + layout.extent()
                + "; --transpose turns them if they lie on their side, and --shape 1x"
                + row.size()
                + " reads signals"
            : "signals";
    context.addNote(
        "%s of %,d values are read as %s",
        axis == CountAxis.FIRST ? "Rows" : "Columns", row.size(), reading);
    return layout;
  }

  private Optional<ImageShapeDetector> applyShape(CountAxis axis, Size2D shape) {
    StridedAxis row = getValueAxis(axis);
    if (!matchesLength(shape, row)) {
      throw createError(
          "The shape %s has %,d values, but each %s of %s has %,d.",
          shape,
          shape.area(),
          axis == CountAxis.FIRST ? "row" : "column",
          array.name(),
          row.size());
    }
    if (shape.height() == 1 || shape.width() == 1) {
      return Optional.empty();
    }
    int lineLength = array.fromMatlab() ? shape.height() : shape.width();
    int lineCount = (int) (shape.area() / lineLength);
    // With --transpose, the shape may refer to the image before or after transposition.
    boolean swapped =
        context.get(DataParameters.TRANSPOSE)
            && detectShape(axis).filter(detected -> detected.lineLength() == lineCount).isPresent();
    return Optional.of(
        ImageShapeDetector.ofShape(
            array.values(),
            getCountAxis(axis),
            row,
            swapped ? lineCount : lineLength,
            swapped ? lineLength : lineCount));
  }

  private static boolean matchesLength(Size2D shape, StridedAxis row) {
    return shape.area() == row.size()
        || (shape.height() > 1 && shape.width() > 1 && 3 * shape.area() == row.size());
  }

  private Optional<ImageShapeDetector> detectShape(CountAxis axis) {
    return shapesByAxis.computeIfAbsent(
        axis,
        _ -> ImageShapeDetector.detect(array.values(), getCountAxis(axis), getValueAxis(axis)));
  }

  private StridedAxis getCountAxis(CountAxis axis) {
    return axis == CountAxis.FIRST ? rowAxis : columnAxis;
  }

  private StridedAxis getValueAxis(CountAxis axis) {
    return axis == CountAxis.FIRST ? columnAxis : rowAxis;
  }
}
