package org.kernelscope.data.image;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.ImageResizer;
import org.kernelscope.data.pixels.ImageSource;
import org.kernelscope.data.preprocess.ImagePreprocessor;
import org.kernelscope.data.preprocess.Preprocessing;
import org.kernelscope.data.source.Annotation;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.FileType;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.data.source.SizeLimits;

/**
 * Reads many files in two passes. The first identifies each file, reads an image's header and
 * decodes it if it is small. The second decodes the other images directly to the working size.
 */
public final class ImageBatchReader {
  /** Large images are reduced if they have more pixels than this in total. */
  private static final long LARGE_TOTAL_PIXELS = 1 << 24;

  private static final long LARGE_IMAGE_PIXELS = 1 << 20;
  private static final long REDUCED_IMAGE_PIXELS = 1 << 18;

  /** Images of any size are reduced to have at most this many pixels in total. */
  private static final long MAX_TOTAL_PIXELS = 1 << 28;

  /** A longer TIFF file on disk is decoded in place. */
  private static final int MAX_BUFFERED_TIFF_BYTES = 1 << 24;

  private final LoadContext context;
  private final Map<FileEntry, Probe> probes = new HashMap<>();

  /** The result of the first pass. Only a readable image has frames. */
  private record Probe(
      FileType type,
      List<Size2D> frameSizes,
      int channels,
      List<ImageSource> decoded,
      long checksum) {}

  /** Runs the first pass. */
  public ImageBatchReader(List<FileEntry> files, LoadContext context) {
    this.context = context;
    long maxPixels =
        context.isStreaming()
            ? 0
            : Math.min(REDUCED_IMAGE_PIXELS, LARGE_TOTAL_PIXELS * 2 / Math.max(1, files.size()));
    List<Probe> results =
        context.map("Reading files", files.size(), i -> probe(files.get(i), maxPixels));
    IntStream.range(0, files.size()).forEach(i -> probes.put(files.get(i), results.get(i)));
  }

  public FileType getType(FileEntry file) {
    return getProbe(file).type;
  }

  /** Returns true if {@code file} is an image whose header can be read. */
  public boolean isImage(FileEntry file) {
    return !getProbe(file).frameSizes.isEmpty();
  }

  /** Returns the images of each of {@code files}. A file that fails to decode is skipped. */
  public Map<FileEntry, List<LoadedImage>> read(String source, List<FileEntry> files) {
    Optional<Size2D> size =
        context.isStreaming() ? findExpectedSize(files) : selectWorkingSize(source, files);
    List<List<LoadedImage>> images =
        context.map(
            "Decoding images",
            files.size(),
            i ->
                context.isStreaming()
                    ? deferImages(files.get(i), size)
                    : loadImages(files.get(i), size));
    Map<FileEntry, List<LoadedImage>> imagesByFile = new HashMap<>();
    IntStream.range(0, files.size()).forEach(i -> imagesByFile.put(files.get(i), images.get(i)));
    return imagesByFile;
  }

  private Probe getProbe(FileEntry file) {
    return Objects.requireNonNull(probes.get(file));
  }

  /** Returns the size at which the model's training images were decoded, unless they were tiled. */
  private Optional<Size2D> findExpectedSize(List<FileEntry> files) {
    Optional<Size2D> size =
        context
            .findExpectedInput()
            .map(expected -> expected.sizes().getLast())
            .filter(
                expected -> expected.height() > 1 && context.get(DataParameters.TILE).isEmpty());
    size.ifPresent(target ->
        files.stream()
            .flatMap(file -> getProbe(file).frameSizes.stream())
            .filter(frame -> !frame.equals(target))
            .findFirst()
            .ifPresent(frame -> Preprocessing.reportResizing(frame, target, context)));
    return size;
  }

  /** A single image is decoded on demand. Pages are decoded together, so they are spooled. */
  private List<LoadedImage> deferImages(FileEntry file, Optional<Size2D> size) {
    if (getProbe(file).frameSizes.size() > 1) {
      return loadImages(file, size);
    }
    ImageSource source =
        () ->
            loadImages(file, size).stream()
                .findFirst()
                .orElseThrow(() -> ReadErrors.createError("%s cannot be decoded.", file.name()))
                .image();
    return List.of(new LoadedImage(file.name(), source, Annotation.EMPTY));
  }

  /** Returns empty if the images are to be tiled, and so keep their sizes. */
  private Optional<Size2D> selectWorkingSize(String source, List<FileEntry> files) {
    List<Size2D> sizes = new ArrayList<>();
    int channels = 1;
    UnaryOperator<Size2D> orient =
        context.get(DataParameters.TRANSPOSE) ? FloatImage::swapAxes : size -> size;
    for (FileEntry file : files) {
      getProbe(file).frameSizes.forEach(size -> sizes.add(orient.apply(size)));
      channels = Math.max(channels, getProbe(file).channels);
    }
    channels = channels == 3 && !context.get(DataParameters.COLOR) ? 1 : channels;
    if (sizes.isEmpty() || context.get(DataParameters.TILE).isPresent()) {
      SizeLimits.requireArray(
          source + " at full resolution",
          sizes.stream().mapToDouble(Size2D::area).sum() * channels,
          2 * Float.BYTES);
      return Optional.empty();
    }
    Size2D modalSize = ImagePreprocessor.findModalSize(sizes);
    Size2D size = context.get(DataParameters.RESIZE).orElse(reduceSize(modalSize, sizes.size()));
    SizeLimits.requireImages(source, sizes.size(), size, channels);
    if (!size.equals(modalSize)) {
      context.recordDetected(DataParameters.RESIZE, size);
    }
    ImagePreprocessor.reportResizing(sizes, modalSize, size, context);
    return Optional.of(orient.apply(size));
  }

  private static Size2D reduceSize(Size2D size, int count) {
    boolean isLarge =
        size.area() > LARGE_IMAGE_PIXELS && size.area() * count > LARGE_TOTAL_PIXELS && count > 1;
    long maxPixels =
        Math.min(isLarge ? REDUCED_IMAGE_PIXELS : size.area(), MAX_TOTAL_PIXELS / count);
    int factor = (int) Math.ceil(Math.sqrt((double) size.area() / maxPixels));
    return new Size2D(Math.max(1, size.height() / factor), Math.max(1, size.width() / factor));
  }

  private Probe probe(FileEntry file, long maxPixels) {
    FileType type = FileType.UNKNOWN;
    try {
      byte[] bytes = readHead(file);
      type = FileType.detect(file, bytes);
      if (type.getKind() == FileType.Kind.IMAGE) {
        bytes = bytes.length < FileType.SIGNATURE_LENGTH ? bytes : readBytes(file, type);
        long checksum = computeChecksum(bytes);
        try (ImageDecoder decoder = openDecoder(file, type, bytes)) {
          long pixelCount = 0;
          for (Size2D size : decoder.getFrameSizes()) {
            SizeLimits.requireImage("it", size, 1);
            pixelCount += size.area();
          }
          List<ImageSource> decoded =
              pixelCount <= maxPixels ? decode(decoder, Optional.empty()) : List.of();
          int channels =
              decoded.isEmpty() ? decoder.countChannels() : decoded.getFirst().load().channels();
          return new Probe(type, decoder.getFrameSizes(), channels, decoded, checksum);
        }
      }
    } catch (IOException | RuntimeException e) {
      skip(file, e);
    }
    return new Probe(type, List.of(), 0, List.of(), 0);
  }

  private List<LoadedImage> loadImages(FileEntry file, Optional<Size2D> size) {
    Probe probe = getProbe(file);
    List<ImageSource> images = probe.decoded;
    if (images.isEmpty()) {
      try (ImageDecoder decoder = openDecoder(file, probe.type, readBytes(file, probe.type))) {
        images = decode(decoder, size);
      } catch (IOException | RuntimeException e) {
        skip(file, e);
      }
    } else if (size.isPresent()) {
      images.replaceAll(image -> ImageResizer.resize(image.load(), size.get()));
    }
    if (images.size() > 1 && context.get(DataParameters.AS_CHANNELS)) {

      images =
          List.of(
              context.store(
                  FloatImage.concatenateChannels(
                      images.stream()
                          .map(ImageSource::load)
                          .map(image -> image.channels() == 3 ? image.toGray() : image)
                          .toList())));
    }
    List<LoadedImage> items = new ArrayList<>();
    for (ImageSource image : images) {
      String name = images.size() == 1 ? file.name() : file.name() + ", page " + (items.size() + 1);
      items.add(new LoadedImage(name, image, Annotation.EMPTY, probe.checksum + items.size()));
    }
    return items;
  }

  /** Takes one read call, since those calls are much of the time for small files. */
  private byte[] readHead(FileEntry file) throws IOException {
    try (InputStream in = file.opener().get()) {
      byte[] head = in.readNBytes(Math.clamp(file.size(), 0, FileType.SIGNATURE_LENGTH));
      boolean mayBeGzipped = head.length > 0 && head[0] == 0x1f;
      return mayBeGzipped
          ? context.read(file, data -> data.readNBytes(FileType.SIGNATURE_LENGTH))
          : head;
    }
  }

  private byte[] readBytes(FileEntry file, FileType type) {
    return type == FileType.TIFF && file.path().isPresent()
        ? context.read(file, in -> in.readNBytes(MAX_BUFFERED_TIFF_BYTES))
        : context.readBytes(file);
  }

  private ImageDecoder openDecoder(FileEntry file, FileType type, byte[] bytes) throws IOException {
    return type == FileType.TIFF
        ? new TiffDecoder(file, bytes, context)
        : new ImageIoDecoder(file, type, bytes, context);
  }

  private List<ImageSource> decode(ImageDecoder decoder, Optional<Size2D> size) throws IOException {
    List<ImageSource> images = new ArrayList<>();
    for (Size2D frameSize : decoder.getFrameSizes()) {
      context.throwIfCancelled();
      FloatImage image = decoder.read(images.size(), size.orElse(frameSize));
      images.add(decoder.getFrameSizes().size() > 1 ? context.store(image) : image);
    }
    return images;
  }

  /** Has 52 bits, which a double holds and which make a collision among many files unlikely. */
  private static long computeChecksum(byte[] bytes) {
    var low = new CRC32();
    var high = new CRC32C();
    low.update(bytes);
    high.update(bytes);
    return high.getValue() << 20 ^ low.getValue();
  }

  private void skip(FileEntry file, Exception failure) {
    context.throwIfCancelled();
    context.addSkippedFile(file.name(), ReadErrors.describeCause(failure));
  }
}
