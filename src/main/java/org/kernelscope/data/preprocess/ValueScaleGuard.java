package org.kernelscope.data.preprocess;

import static org.kernelscope.core.NumberFormats.formatCount;
import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.NaturalOrder;

/**
 * Brings new images to the scale of the training images, or refuses them. Each conversion depends
 * on one image alone. It is thread-safe.
 */
public final class ValueScaleGuard {
  public static final Parameter<Optional<Double>> VALUE_SCALE =
      Parameter.ofOptional(
          "value-scale",
          "Value scale",
          "Multiplies the values, to give them the training data’s scale; by default only images of 0 to 1, 8 bits and 16 bits are converted",
          new ParameterType.DoubleType(1e-30, 1e30, 0.001, 1000));

  /** Fewer images out of range than this fraction are unusual images, and not other units. */
  private static final double MAX_REJECTED_FRACTION = 0.25;

  private final ValueRange range;
  private final Optional<Double> fullScale;
  private final LoadContext context;
  private int rejectedCount;
  private @Nullable Rejection firstRejection;

  private record Rejection(String name, ValueRange range) {}

  public ValueScaleGuard(Preprocessing preprocessing, LoadContext context) {
    range = preprocessing.range();
    fullScale =
        range
            .findFullScale()
            .filter(
                scale -> !preprocessing.isSignal() && Collections.max(range.maxima()) > scale / 8);
    this.context = context;
  }

  /** Returns {@code item} on the training scale, or records that it is out of range. */
  public LoadedImage apply(LoadedImage item) {
    Optional<Double> factor = context.get(VALUE_SCALE);
    FloatImage image = factor.map(item.image()::scale).orElse(item.image());
    if (range.accepts(image)) {
      return item.withImage(image);
    }
    if (!image.isFinite()) {
      throw createError(
          "--value-scale %s makes the values of %s infinite.", factor.orElseThrow(), item.name());
    }
    ValueRange imageRange = ValueRange.fit(List.of(image));
    Optional<Double> imageScale = imageRange.findFullScale();
    if (factor.isEmpty() && fullScale.isPresent() && imageScale.isPresent()) {
      FloatImage converted = image.scale(fullScale.get() / imageScale.get());
      if (range.accepts(converted)) {
        context.addWarning(
            "Values of 0 to %,.0f are converted to the training data’s 0 to %,.0f; --value-scale 1 keeps them",
            imageScale.get(), fullScale.get());
        return item.withImage(converted);
      }
    }
    recordRejection(new Rejection(item.name(), imageRange));
    return item.withImage(image);
  }

  /**
   * Refuses the data if too many images so far are out of range, unless the scale was given.
   *
   * @param imageCount the number of images in the whole source
   * @throws AmbiguousInputException with the likely values of {@link #VALUE_SCALE}
   */
  public synchronized void requireTrainingScale(long imageCount) {
    if (firstRejection != null
        && context.get(VALUE_SCALE).isEmpty()
        && rejectedCount >= MAX_REJECTED_FRACTION * imageCount) {
      double ratio =
          NumberFormats.round(getMagnitude(range) / getMagnitude(firstRejection.range), 2);
      throw context.createQuestion(
          "The data is on another scale than the model’s. " + describe(firstRejection),
          VALUE_SCALE,
          Stream.of(ratio, 1.0)
              .filter(factor -> factor > 1e-30 && factor < 1e30)
              .distinct()
              .toList(),
          factor -> factor == 1 ? "the values as they are" : "values of about the training range");
    }
  }

  /** Adds a warning if any image was out of range. */
  public synchronized void reportRejections() {
    if (firstRejection != null) {
      context.addWarning(
          "%s may be on another scale, and so misclassified. %s",
          formatCount(rejectedCount, "image"), describe(firstRejection));
    }
  }

  private synchronized void recordRejection(Rejection rejection) {
    rejectedCount++;
    // The order of the threads must not decide which image is named.
    if (firstRejection == null || NaturalOrder.compare(rejection.name, firstRejection.name) < 0) {
      firstRejection = rejection;
    }
  }

  private String describe(Rejection rejection) {
    return "%s has values of %s, and the training data had %s"
        .formatted(rejection.name, rejection.range.describe(), range.describe());
  }

  private static double getMagnitude(ValueRange values) {
    return Math.max(Collections.max(values.maxima()), -Collections.min(values.minima()));
  }
}
