package org.kernelscope.data.image;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.ImageResizer;
import org.kernelscope.data.pixels.RowSource;
import org.kernelscope.data.preprocess.ImagePreprocessor;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.FileType;
import org.kernelscope.data.source.LoadContext;

/** Decodes the first frame of a PNG, JPEG, GIF, BMP, WebP or PNM file with ImageIO. */
final class ImageIoDecoder implements ImageDecoder {
  private static final Map<String, ImageReaderSpi> PROVIDERS = new ConcurrentHashMap<>();
  private static final Pattern PNM_HEADER =
      Pattern.compile("(P[2356](?:(?:\\s|#.*)++\\d+){2}(?:\\s|#.*)++)(\\d{1,5})(?=\\s)");

  private final FileEntry file;
  private final LoadContext context;
  private final @Nullable JpegHeader jpeg;
  private final ImageReader reader;
  private final ExifOrientation orientation;
  private final Size2D storedSize;
  private final ImageInputStream stream;

  /** The value of white where the header states it, or 0 if it follows from the bit depth. */
  private int maxValue;

  ImageIoDecoder(FileEntry file, FileType type, byte[] bytes, LoadContext context)
      throws IOException {
    this.file = file;
    this.context = context;
    jpeg = type == FileType.JPEG ? JpegHeader.read(bytes) : null;
    orientation = ExifOrientation.read(type, bytes);
    reader = findProvider(type, jpeg != null && jpeg.isDecodedByJdk()).createReaderInstance();
    byte[] input =
        context.isLegacy()
            ? bytes
            : type == FileType.PNM
                ? extractMaxValue(bytes)
                : type == FileType.PNG ? scaleTransparentGray(bytes) : bytes;
    stream = new ByteArrayImageInputStream(input);
    reader.setInput(stream, false, true);
    storedSize = new Size2D(reader.getHeight(0), reader.getWidth(0));
  }

  @Override
  public List<Size2D> getFrameSizes() {
    return List.of(orientation.orient(storedSize));
  }

  @Override
  public int countChannels() throws IOException {
    ImageTypeSpecifier type = reader.getImageTypes(0).next();
    return describeColors(type.getColorModel()).countColors(type.getNumBands());
  }

  @Override
  public FloatImage read(int frame, Size2D size) throws IOException {
    BufferedImage image = jpeg == null ? reader.read(0) : readJpeg(jpeg);
    ColorModel model = image.getColorModel();
    var maxima = new float[image.getRaster().getNumBands()];
    for (int band = 0; band < maxima.length; band++) {
      int bits = model instanceof IndexColorModel ? 1 : model.getComponentSize(band);
      maxima[band] = maxValue > 0 ? maxValue : (1 << bits) - 1;
    }
    RowSource rows =
        ColorRows.of(new RasterRows(image.getRaster(), maxima), describeColors(model), context);
    return orientation.orient(ImageResizer.resize(rows, orientation.orient(size)));
  }

  @Override
  public void close() {
    reader.dispose();
  }

  private BufferedImage readJpeg(JpegHeader header) throws IOException {
    ImageReadParam parameters = reader.getDefaultReadParam();
    if (header.isDecodedByJdk() && header.componentCount() == 3) {
      // Grey is the stored luma, which skips the chroma. The file's own colour space, which is
      // listed after sRGB, leaves the samples unconverted.
      int bandCount = context.get(DataParameters.COLOR) || header.isRgb() ? 3 : 1;
      reader
          .getImageTypes(0)
          .forEachRemaining(type -> {
            if (type.getNumBands() == bandCount) {
              parameters.setDestinationType(type);
            }
          });
      if (bandCount == 1) {
        context.addNote(ImagePreprocessor.GRAYSCALE_NOTE);
      }
    }
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
    BufferedImage image = reader.read(0, parameters);
    if (!warnings.isEmpty() && !header.hasEndMarker()) {
      throw new EOFException();
    }
    if (!warnings.isEmpty() && header.isDecodedByJdk()) {
      context.addWarning("The decoder of %s reported: %s", file.name(), warnings.getFirst());
    }
    return image;
  }

  private static ColorRows.Format describeColors(ColorModel model) {
    if (model instanceof IndexColorModel palette) {
      var colors = IntStream.range(0, 1 << palette.getPixelSize()).mapToObj(palette::getRGB);
      return new ColorRows.Format(colors.toList(), false, -1, false);
    }
    int alphaBand = model.hasAlpha() ? model.getNumColorComponents() : -1;
    return new ColorRows.Format(
        List.of(), model.getNumColorComponents() == 4, alphaBand, model.isAlphaPremultiplied());
  }

  /** The PNM plug-in overflows as it rescales samples, so it is given a full-range header. */
  private byte[] extractMaxValue(byte[] bytes) {
    var text = new String(bytes, StandardCharsets.ISO_8859_1);
    Matcher header = PNM_HEADER.matcher(text);
    maxValue = header.lookingAt() ? Integer.parseInt(header.group(2)) : 0;
    return maxValue == 0
        ? bytes
        : (header.group(1) + (maxValue < 256 ? 255 : 65_535) + text.substring(header.end()))
            .getBytes(StandardCharsets.ISO_8859_1);
  }

  /** The JDK compares a PNG's transparent grey with samples that it has scaled to 8 bits. */
  private static byte[] scaleTransparentGray(byte[] bytes) {
    int bits = bytes.length > 25 && bytes[25] == 0 ? bytes[24] : Byte.SIZE;
    int chunk =
        bits > 0 && bits < Byte.SIZE
            ? new String(bytes, StandardCharsets.ISO_8859_1).indexOf("\0\0\0\2tRNS\0")
            : -1;
    if (chunk > 0) {
      bytes[chunk + 9] = (byte) (bytes[chunk + 9] * 255 / ((1 << bits) - 1));
    }
    return bytes;
  }

  /** Returns the JDK's provider if {@code prefersJdk} or no plug-in has the format. */
  private static ImageReaderSpi findProvider(FileType type, boolean prefersJdk) {
    return PROVIDERS.computeIfAbsent(
        prefersJdk ? "JDK" : type.name(),
        _ -> {
          List<ImageReaderSpi> providers = new ArrayList<>();
          ImageIO.getImageReadersByFormatName(type.name().toLowerCase(Locale.ROOT))
              .forEachRemaining(candidate -> providers.add(candidate.getOriginatingProvider()));
          return Collections.max(
              providers,
              Comparator.comparing(provider ->
                  prefersJdk == provider.getClass().getModule().equals(ImageIO.class.getModule())));
        });
  }
}
