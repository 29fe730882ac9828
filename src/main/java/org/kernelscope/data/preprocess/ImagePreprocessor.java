package org.kernelscope.data.preprocess;

import static org.kernelscope.core.NumberFormats.formatCount;
import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.ImageResizer;
import org.kernelscope.data.source.Annotation;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.SizeLimits;

/** Applies the options for colour, transposition, tiles and size, so that all images match. */
public final class ImagePreprocessor {
  public static final String GRAYSCALE_NOTE = "Channels are merged into grey; --colour keeps them";

  private ImagePreprocessor() {}

  /** Returns the most frequent size. Ties go to the size with the median area. */
  public static Size2D findModalSize(List<Size2D> sizes) {
    Map<Size2D, Integer> counts = new LinkedHashMap<>();
    sizes.forEach(size -> counts.merge(size, 1, Integer::sum));
    Integer maxCount = Collections.max(counts.values());
    List<Size2D> tied =
        counts.keySet().stream()
            .filter(size -> maxCount.equals(counts.get(size)))
            .sorted(Comparator.comparingLong(Size2D::area))
            .toList();
    return tied.get((tied.size() - 1) / 2);
  }

  /** Reports the images that do not have the modal size, and a change from it to {@code target}. */
  public static void reportResizing(
      List<Size2D> sizes, Size2D modalSize, Size2D target, LoadContext context) {
    int otherCount = sizes.size() - Collections.frequency(sizes, modalSize);
    if (otherCount > 0) {
      context.addWarning(
          "Sizes differ: %s scaled and cropped to fit the usual %s",
          formatCount(otherCount, modalSize.height() == 1 ? "signal" : "image"), modalSize);
    }
    if (!modalSize.equals(target) && context.get(DataParameters.RESIZE).isPresent()) {
      context.addNote("Resized from %s to %s", modalSize, target);
    } else if (!modalSize.equals(target)) {
      context.addWarning(
          "Reduced from %s to a working size of %s; --resize or --tile changes that",
          modalSize, target);
    }
  }

  /** Applies every option to {@code items}, which must not be empty. */
  public static List<LoadedImage> apply(
      String source, List<LoadedImage> items, LoadContext context) {
    boolean isStoredGray =
        !context.isLegacy() && items.stream().allMatch(item -> item.image().isGray());
    boolean changesValues =
        context
            .getResolvedSettings()
            .differsIn(
                Settings.DEFAULTS,
                List.of(
                    DataParameters.RESIZE,
                    DataParameters.TILE,
                    DataParameters.TRANSPOSE,
                    DataParameters.COLOR));
    List<LoadedImage> oriented =
        !changesValues
                && (!isStoredGray || items.stream().allMatch(item -> item.image().channels() == 1))
            ? items
            : mapImages(
                changesValues ? items.stream().map(LoadedImage::withFingerprint).toList() : items,
                image -> convertAndTranspose(image, isStoredGray, context),
                context);
    List<LoadedImage> tiles =
        context
            .get(DataParameters.TILE)
            .map(size -> splitIntoTiles(source, oriented, size, context))
            .orElse(oriented);
    List<Size2D> sizes = tiles.stream().map(item -> item.image().extent()).toList();
    Size2D modalSize = findModalSize(sizes);
    Size2D target =
        context
            .get(DataParameters.RESIZE)
            .map(size -> adaptToSignals(size, modalSize))
            .orElse(modalSize);
    int channels = tiles.stream().mapToInt(item -> item.image().channels()).max().orElseThrow();
    SizeLimits.requireImages(source, tiles.size(), target, channels);
    reportResizing(sizes, modalSize, target, context);
    for (LoadedImage item : tiles) {
      if (item.image().channels() == 1 && channels > 1) {
        context.addNote("Single-channel images are repeated in each of the %d channels", channels);
      } else if (item.image().channels() != channels) {
        throw createError(
            "%s has %d channels, and others have %d%s.",
            item.name(),
            item.image().channels(),
            channels,
            item.image().isSignal() ? "" : ": --no-colour merges them");
      }
    }
    boolean isUniform =
        tiles.stream()
            .allMatch(item ->
                item.image().channels() == channels && item.image().extent().equals(target));
    return isUniform
        ? tiles
        : mapImages(
            tiles, image -> ImageResizer.resize(image, target).broadcast(channels), context);
  }

  private static FloatImage convertAndTranspose(
      FloatImage image, boolean isStoredGray, LoadContext context) {
    if (image.isSignal()) {
      // The mean of a recording's channels has no meaning, and a signal has one axis.
      return image;
    }
    FloatImage converted = image;
    if (image.channels() > 1
        && !context.get(DataParameters.AS_CHANNELS)
        && (isStoredGray || !context.get(DataParameters.COLOR))) {
      context.addNote(
          "%s",
          isStoredGray ? "Red, green and blue are equal, so they are one channel" : GRAYSCALE_NOTE);
      converted = image.toGray();
    }
    return converted.reorient(context.get(DataParameters.TRANSPOSE), false, false);
  }

  private static List<LoadedImage> splitIntoTiles(
      String source, List<LoadedImage> items, Size2D requested, LoadContext context) {
    Size2D firstSize = items.getFirst().image().extent();
    Size2D size = adaptToSignals(requested, firstSize);
    SizeLimits.requireCount(
        source + " in tiles",
        items.stream()
            .map(item -> item.image().extent())
            .mapToLong(extent ->
                (long) (extent.height() / size.height()) * (extent.width() / size.width()))
            .sum());
    boolean grouped = items.size() > 1 && !context.getRequestedRoles().isDisabled(Role.GROUP);
    List<LoadedImage> tiles = new ArrayList<>();
    for (LoadedImage item : items) {
      context.throwIfCancelled();
      Annotation annotation = item.annotation().withDefaultGroup(grouped ? item.name() : "");
      tiles.addAll(splitIntoTiles(item.withAnnotation(annotation), size, context));
    }
    if (tiles.isEmpty()) {
      throw createError("A tile of %s does not fit in images of %s.", size, firstSize);
    }
    context.addNote(
        "Cut into %s of %s%s",
        formatCount(tiles.size(), "tile"),
        size,
        grouped ? "; those of one source stay together in a split" : "");
    return tiles;
  }

  /** Returns the tiles of one item. An item that is smaller than a tile is reported as skipped. */
  static List<LoadedImage> splitIntoTiles(LoadedImage item, Size2D size, LoadContext context) {
    if (!size.fitsIn(item.image().extent())) {
      context.addSkippedFile(
          item.name(), "it is " + item.image().extent() + ", smaller than a tile");
    }
    List<LoadedImage> tiles = new ArrayList<>();
    for (FloatImage tile : item.image().splitIntoTiles(size)) {
      tiles.add(
          new LoadedImage(
              item.name() + ", tile " + (tiles.size() + 1),
              tile,
              item.annotation(),
              item.fingerprint()));
    }
    return tiles;
  }

  /** For signals, a single number is a length. */
  static Size2D adaptToSignals(Size2D requested, Size2D extent) {
    boolean isLength = requested.height() == requested.width() || requested.width() == 1;
    return extent.height() == 1 && extent.width() > 1 && isLength
        ? new Size2D(1, requested.height())
        : requested;
  }

  private static List<LoadedImage> mapImages(
      List<LoadedImage> items, UnaryOperator<FloatImage> operation, LoadContext context) {
    return context.map(
        "Shaping images",
        items.size(),
        i -> items.get(i).withImage(operation.apply(items.get(i).image())));
  }
}
