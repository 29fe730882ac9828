package org.kernelscope.data.array;

import static org.kernelscope.core.NumberFormats.formatCount;
import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.NdArray.StridedAxis;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.options.CountAxis;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.ImageSource;
import org.kernelscope.data.preprocess.GapFiller;
import org.kernelscope.data.source.Annotation;
import org.kernelscope.data.source.LazyList;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.SizeLimits;

/** Slices an array into its images or signals. */
record ArrayImageExtractor(LoadContext context) {
  private static final int VALUES_PER_TASK = 1 << 17;

  static List<LoadedImage> read(
      ImageVariable part, Optional<Variable.StringArray> externalLabels, LoadContext context) {
    var labels = Optional.ofNullable(part.columns().get(Role.LABEL)).or(() -> externalLabels);
    var annotation = new Annotation("", "", part.partition());
    var extractor = new ArrayImageExtractor(context);
    IntFunction<String> prefix;
    List<? extends ImageSource> images;
    switch (part.images()) {
      case NdArray array -> {
        AxisLayout layout = extractor.detectLayout(array, labels);
        images = extractor.sliceArray(array, layout);
        prefix = _ -> getNamePrefix(array, layout.extent());
      }
      case Variable.CellArray cells -> {
        List<FloatImage> converted =
            context.map(
                "Converting " + cells.name(),
                cells.arrays().size(),
                i -> extractor.extractCell(cells.arrays().get(i), i));
        images = converted;
        prefix = i -> getNamePrefix(cells, converted.get(i).extent());
      }
      case Variable.StringArray text ->
          throw createError("%s holds text, not images.", text.name());
      case Variable.Unreadable unreadable -> throw unreadable.toException();
    }
    List<LoadedImage> items =
        context.createList(
            images.size(),
            i -> new LoadedImage(prefix.apply(i) + (i + 1), images.get(i), annotation));
    return new AnnotationColumns(part.columns()).applyTo(items, context);
  }

  private static String getNamePrefix(Variable variable, Size2D extent) {
    return variable.name()
        + (extent.height() == 1 && extent.width() > 1 ? ", signal " : ", image ");
  }

  private FloatImage extractCell(NdArray array, int index) {
    requireAxes(array, 3);
    AxisLayout layout =
        StackLayoutDetector.createImageLayout(StridedAxis.SINGLETON, array.getNonSingletonAxes());
    return fillGaps(layout.extractImage(array.values(), 0), array, index);
  }

  private AxisLayout detectLayout(NdArray array, Optional<Variable.StringArray> labels) {
    requireAxes(array, 4);
    List<StridedAxis> axes = array.getNonSingletonAxes();
    int[] shape = array.shape();
    boolean isPaddedMatrix = shape.length > 2 && axes.size() == 2;
    Optional<AxisLayout> expected =
        ExpectedLayoutMatcher.findLayout(array, labels.map(list -> list.values().size()), context);
    if (expected.isPresent()) {
      return expected.get();
    }
    if (isPaddedMatrix
        && shape[0] > 1
        && shape[1] == 1
        && !array.fromMatlab()
        && context.get(DataParameters.SHAPE).isEmpty()) {
      return AxisLayout.ofSignals(axes.getFirst(), axes.getLast(), StridedAxis.SINGLETON);
    }
    List<CountAxis> candidates =
        context
            .getResolved(DataParameters.COUNT_AXIS)
            .map(List::of)
            .or(() -> labels.map(list -> findMatchingAxes(list, array)))
            .orElse(
                isPaddedMatrix && shape[0] == 1
                    ? List.of(CountAxis.NONE)
                    : List.of(CountAxis.values()));
    return axes.size() <= 2
        ? new MatrixLayoutDetector(array, context).detect(candidates)
        : new StackLayoutDetector(array, context).detect(candidates);
  }

  private static void requireAxes(NdArray array, int maxAxisCount) {
    if (array.countElements() < 2) {
      throw createError("%s has too few values to be read as images or signals.", array.describe());
    }
    if (array.getNonSingletonAxes().size() > maxAxisCount) {
      throw createError(
          "%s has too many axes. Volumes and videos are not read: save their slices as images.",
          array.describe());
    }
  }

  private static List<CountAxis> findMatchingAxes(Variable.StringArray labels, NdArray array) {
    int count = labels.values().size();
    List<StridedAxis> axes = array.getNonSingletonAxes();
    List<CountAxis> matches =
        Stream.of(CountAxis.values())
            .filter(axis ->
                axis == CountAxis.NONE
                    ? count == 1
                    : count == (axis == CountAxis.FIRST ? axes.getFirst() : axes.getLast()).size())
            .toList();
    if (matches.isEmpty()) {
      throw createError(
          "%s has %s, which does not match %s: name other labels with --labels, or use --labels none.",
          labels.name(), formatCount(count, "label"), array.describe());
    }
    return matches;
  }

  private List<? extends ImageSource> sliceArray(NdArray array, AxisLayout layout) {
    int count = layout.count().size();
    if (context.isStreaming()) {
      SizeLimits.requireCount(array.name(), count);
      SizeLimits.requireImages(array.name(), 1, layout.extent(), layout.channels().size());
      return new LazyList<ImageSource>(
          count, i -> () -> fillGaps(layout.extractImage(array.values(), i), array, i));
    }
    SizeLimits.requireImages(array.name(), count, layout.extent(), layout.channels().size());
    int batchSize = (int) Math.max(1, VALUES_PER_TASK / (array.countElements() / count));
    IntFunction<List<FloatImage>> sliceBatch =
        batch -> {
          int start = batch * batchSize;
          int end = Math.min(count, start + batchSize);
          List<FloatImage> images =
              IntStream.range(start, end)
                  .mapToObj(i -> fillGaps(layout.extractImage(array.values(), i), array, i))
                  .toList();
          if (layout.isContiguous()) {
            array.values().release(layout.count().stride() * start, layout.count().stride() * end);
          }
          return images;
        };
    return context
        .map("Converting " + array.name(), Math.ceilDiv(count, batchSize), sliceBatch)
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** NaN in a signal is a gap. An array states no no-data value, so NaN in an image is an error. */
  private FloatImage fillGaps(FloatImage image, NdArray array, int index) {
    if (image.isFinite()) {
      return image;
    }
    if (!image.isSignal()) {
      throw createError(
          "%s has a NaN or infinite value in image %,d (counting from 1).",
          array.name(), index + 1);
    }
    return GapFiller.fill(image, array.name() + ", signal " + (index + 1), context);
  }
}
