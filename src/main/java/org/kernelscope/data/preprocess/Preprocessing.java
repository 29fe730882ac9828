package org.kernelscope.data.preprocess;

import static org.kernelscope.core.NumberFormats.formatCount;
import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.ImageResizer;
import org.kernelscope.data.source.ExpectedInput;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.SourceFormat;

/**
 * Every decision that loading took on a training set. With it, a new image is converted without
 * regard to the other images in its source.
 *
 * @param size the size of the converted images
 * @param channels their channel count
 * @param format how the training data was stored
 * @param options the values of {@link #INHERITED_PARAMETERS}
 * @param roles the roles that options gave to named columns and variables
 */
public record Preprocessing(
    Size2D size,
    int channels,
    SourceFormat format,
    Settings options,
    Map<String, Role> roles,
    ValuePreprocessor values,
    ValueRange range) {
  /** The data options whose training values are the defaults for new data. */
  public static final List<Parameter<?>> INHERITED_PARAMETERS =
      List.of(
          DataParameters.RESIZE,
          DataParameters.TILE,
          DataParameters.TRANSPOSE,
          DataParameters.COLOR,
          DataParameters.AS_CHANNELS,
          DataParameters.LEGACY_READING);

  public boolean isSignal() {
    return size.height() == 1 && size.width() > 1;
  }

  /** Returns what readers should expect, given the options of the new data. */
  public ExpectedInput toExpectedInput(Settings dataOptions, List<String> classNames) {
    Size2D stored =
        dataOptions.get(DataParameters.TRANSPOSE) && !isSignal() ? FloatImage.swapAxes(size) : size;
    return new ExpectedInput(
        Stream.of(format.size(), stored)
            .filter(candidate -> candidate.area() > 1)
            .distinct()
            .toList(),
        channels,
        format,
        roles,
        classNames);
  }

  /**
   * Gives an item the size and channels of the training images.
   *
   * @return one item, or its tiles
   * @throws InvalidInputException if training would not have converted it
   */
  public List<LoadedImage> reshape(LoadedImage item, LoadContext context) {
    FloatImage image = convertChannels(item, context);
    if (!image.isSignal()) {
      image = image.reorient(context.get(DataParameters.TRANSPOSE), false, false);
    }
    LoadedImage oriented = item.withImage(image);
    Size2D extent = image.extent();
    return context
        .get(DataParameters.TILE)
        .map(tile -> ImagePreprocessor.adaptToSignals(tile, extent))
        .filter(_ -> !extent.equals(size))
        .map(tile -> ImagePreprocessor.splitIntoTiles(oriented, tile, context))
        .orElse(List.of(oriented))
        .stream()
        .map(part -> part.withImage(resize(part.image(), context).broadcast(channels)))
        .toList();
  }

  /** As in "images of 32 × 32 with 3 channels". */
  public String describeInput() {
    return describeShape(size, channels);
  }

  private FloatImage convertChannels(LoadedImage item, LoadContext context) {
    FloatImage image = item.image();
    boolean isImage = !image.isSignal();
    if (isImage != isSignal() && image.channels() == channels) {
      return image;
    }
    if (isImage
        && !isSignal()
        && channels == 1
        && (image.channels() == 3 || !context.get(DataParameters.COLOR))) {
      context.addNote("Channels are merged into grey, since the model has one channel");
      return image.toGray();
    }
    if (isImage != isSignal()
        && image.channels() == 1
        && (isImage ? channels == 3 : format.sampleRate() > 0)) {
      context.addNote(
          "Single-channel data is repeated in each of the model’s %d channels", channels);
      return image;
    }
    throw createError(
        "The model takes %s, but %s is one of %s.",
        describeInput(), item.name(), describeShape(image.extent(), image.channels()));
  }

  private FloatImage resize(FloatImage image, LoadContext context) {
    if (!image.extent().equals(size)) {
      reportResizing(image.extent(), size, context);
    }
    return ImageResizer.resize(image, size);
  }

  /** Reports a change of size: as a warning, unless the training data was resized too. */
  public static void reportResizing(Size2D from, Size2D to, LoadContext context) {
    if (context.get(DataParameters.RESIZE).isPresent()) {
      context.addNote("Resized to %s, as in training", to);
    } else {
      context.addWarning("Data of %s is scaled and cropped to the model’s %s", from, to);
    }
  }

  private static String describeShape(Size2D extent, int channelCount) {
    return (extent.height() == 1
            ? "signals of " + formatCount(extent.width(), "sample")
            : "images of " + extent)
        + " with "
        + formatCount(channelCount, "channel");
  }
}
