package org.kernelscope.data.image;

import static org.kernelscope.data.source.ReadErrors.createError;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageMetadata;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import com.twelvemonkeys.imageio.stream.BufferedFileImageInputStreamSpi;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.Color;
import java.awt.image.BandedSampleModel;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferFloat;
import java.awt.image.DataBufferUShort;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.ImageResizer;
import org.kernelscope.data.pixels.RowSource;
import org.kernelscope.data.preprocess.GapFiller;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.SizeLimits;

/** Decodes TIFF and BigTIFF files with TwelveMonkeys, whose rasters hold the stored samples. */
final class TiffDecoder implements ImageDecoder {
  private static final Map<Integer, String> UNSUPPORTED_COMPRESSIONS =
      Map.of(
          33_003,
          "JPEG 2000",
          33_005,
          "JPEG 2000",
          34_712,
          "JPEG 2000",
          34_887,
          "LERC",
          34_925,
          "LZMA",
          50_000,
          "Zstandard",
          50_002,
          "JPEG XL");
  private static final int GEO_KEY_DIRECTORY = 34_735;
  private static final int GDAL_NO_DATA = 42_113;

  private final String name;
  private final LoadContext context;
  private final ImageInputStream stream;
  private final ImageReader reader = new TIFFImageReaderSpi().createReaderInstance(null);
  private final List<List<TiffPage>> frames;

  /** {@code bytes} is the whole file, unless the file is on disk. */
  TiffDecoder(FileEntry file, byte[] bytes, LoadContext context) throws IOException {
    name = file.name();
    this.context = context;
    stream =
        bytes.length < file.size()
            ? new BufferedFileImageInputStreamSpi()
                .createInputStreamInstance(file.path().orElseThrow().toFile())
            : new ByteArrayImageInputStream(bytes);
    try {
      frames = TiffPage.findFrames((CompoundDirectory) new TIFFReader().read(stream), context);
      String compression =
          UNSUPPORTED_COMPRESSIONS.get(getFirstPage().getInt(TIFF.TAG_COMPRESSION, 1));
      if (compression != null) {
        throw createError("its compression is %s: save it with LZW or Deflate.", compression);
      }
      SizeLimits.requireImage("it", getFirstPage().getStoredSize(), countChannels());
      stream.seek(0);
      // The library rejects a compression ratio above 512, which sparse images have, unless the
      // input's length is unknown. SizeLimits bounds the image instead.
      boolean isDense =
          512L * file.size()
              > Double.BYTES * getFirstPage().getStoredSize().area() * getFirstPage().countBands();
      reader.setInput(
          isDense || bytes.length < file.size()
              ? stream
              : new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes)),
          false,
          true);
    } catch (IOException | RuntimeException e) {
      stream.close();
      throw e;
    }
  }

  @Override
  public List<Size2D> getFrameSizes() {
    return frames.stream()
        .map(List::getFirst)
        .map(page -> page.getOrientation().orient(page.getStoredSize()))
        .toList();
  }

  @Override
  public int countChannels() {
    return frames.getFirst().size()
        * describeColors(getFirstPage()).countColors(getFirstPage().countBands());
  }

  @Override
  public FloatImage read(int frame, Size2D size) throws IOException {
    List<FloatImage> channels = new ArrayList<>();
    for (TiffPage page : frames.get(frame)) {
      ColorRows.Format format = describeColors(page);
      String noDataText =
          context.isLegacy() || !format.palette().isEmpty()
              ? ""
              : getFirstPage().getText(GDAL_NO_DATA);
      float noData =
          new ParameterType.DoubleType(0, 0, 0, 0)
              .parse(noDataText)
              .orElse(Double.NaN)
              .floatValue();
      TiffSamples samples =
          TiffSamples.of(page, readRaster(page), !format.palette().isEmpty(), noData);
      RowSource rows = ColorRows.of(samples.simplify(), format, context);
      if (samples.modulus() == 0 || !Float.isNaN(noData)) {
        rows =
            GapFiller.fill(
                ImageResizer.resize(rows, rows.extent()),
                "Image " + (frame + 1) + " of " + name,
                context);
      }
      channels.add(
          page.getOrientation()
              .orient(ImageResizer.resize(rows, page.getOrientation().orient(size))));
    }
    return FloatImage.concatenateChannels(channels);
  }

  @Override
  public void close() throws IOException {
    reader.dispose();
    stream.close();
  }

  private TiffPage getFirstPage() {
    return frames.getFirst().getFirst();
  }

  private Raster readRaster(TiffPage page) throws IOException {
    // YCbCr, Lab and JPEG samples are an encoding of colours, which the library converts to RGB.
    if (page.getInt(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1) > 5
        || Set.of(6, 7).contains(page.getInt(TIFF.TAG_COMPRESSION, 1))) {
      return reader.read(page.index()).getRaster();
    }
    boolean isPlanar = page.getInt(TIFF.TAG_PLANAR_CONFIGURATION, 1) == 2;
    boolean isRgb = page.getInt(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1) == 2;
    if (page.getInt(TIFF.TAG_BITS_PER_SAMPLE, 1) == Double.SIZE
        && isPlanar != isRgb
        && page.countBands() > (isRgb ? 3 : 1)) {
      throw createError("its extra bands are 64-bit floats: save it with 32-bit floats.");
    }
    ImageReadParam parameters = reader.getDefaultReadParam();
    parameters.setDestinationType(reader.getRawImageType(page.index()));
    Raster raster = reader.readRaster(page.index(), parameters);
    if (isPlanar && raster.getNumBands() < page.countBands()) {
      return readAllPlanes(page, raster.getTransferType());
    }
    if (page.plane() > 0) {
      stream.seek(
          page.getNumbers(TIFF.TAG_STRIP_OFFSETS).min().orElseThrow()
              + page.plane() * page.getNumbers(TIFF.TAG_STRIP_BYTE_COUNTS).sum());
      switch (raster.getDataBuffer()) {
        case DataBufferByte buffer -> stream.readFully(buffer.getData());
        case DataBufferUShort buffer -> stream.readFully(buffer.getData(), 0, buffer.getSize());
        case DataBufferFloat buffer -> stream.readFully(buffer.getData(), 0, buffer.getSize());
        default ->
            throw createError("its ImageJ stack has a sample type that ImageJ does not write.");
      }
    }
    return raster;
  }

  /**
   * The library drops the extra bands of a planar page. So its tables of strips or tiles are
   * rotated until each band has been the first, which also restores them.
   */
  private Raster readAllPlanes(TiffPage page, int dataType) throws IOException {
    int width = page.getStoredSize().width();
    int height = page.getStoredSize().height();
    WritableRaster planes =
        Raster.createWritableRaster(
            new BandedSampleModel(dataType, width, height, page.countBands()), null);
    var tags = (TIFFImageMetadata) reader.getImageMetadata(page.index());
    for (int band = 0; band < page.countBands(); band++) {
      Raster first =
          reader
              .readRaster(page.index(), null)
              .createChild(0, 0, width, height, 0, 0, new int[] {0});
      planes.createWritableChild(0, 0, width, height, 0, 0, new int[] {band}).setRect(first);
      Stream.of(
              TIFF.TAG_STRIP_OFFSETS,
              TIFF.TAG_STRIP_BYTE_COUNTS,
              TIFF.TAG_TILE_OFFSETS,
              TIFF.TAG_TILE_BYTE_COUNTS)
          .map(tags::getTIFFField)
          .filter(Objects::nonNull)
          .forEach(table -> {
            int shift = -table.valueCount() / page.countBands();
            switch (table.getValue()) {
              case long[] longs -> ArrayUtils.shift(longs, shift);
              default -> ArrayUtils.shift((int[]) table.getValue(), shift);
            }
          });
    }
    return planes;
  }

  private ColorRows.Format describeColors(TiffPage page) {
    int photometric = page.getInt(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1);
    // An extra sample of type 1 is premultiplied alpha, of type 2 alpha, and of type 0 a channel.
    long[] extras = page.getNumbers(TIFF.TAG_EXTRA_SAMPLES).toArray();
    int alpha = IntStream.range(0, extras.length).filter(i -> extras[i] > 0).findFirst().orElse(-1);
    return new ColorRows.Format(
        photometric == 3 ? readPalette(page) : List.of(),
        photometric == 5,
        alpha < 0 ? -1 : page.countBands() - extras.length + alpha,
        alpha >= 0 && extras[alpha] == 1);
  }

  /** Returns no colours if the table only displays measurements, as in ImageJ, OME and GeoTIFF. */
  private List<Integer> readPalette(TiffPage page) {
    int[] table = page.getNumbers(TIFF.TAG_COLOR_MAP).mapToInt(entry -> (int) entry).toArray();
    boolean isMeasurement =
        table.length > 3 * 256
            || getFirstPage().getNumbers(GEO_KEY_DIRECTORY).count() > 0
            || getFirstPage().getText(TIFF.TAG_IMAGE_DESCRIPTION).matches("(?s)ImageJ=.*|.*<OME.*");
    if (isMeasurement && !context.isLegacy()) {
      context.addNote("The display colour table is not applied");
      return List.of();
    }
    int count = table.length / 3;
    // Some programs write 8-bit entries, although the format requires 16 bits.
    int shift = IntStream.of(table).allMatch(entry -> entry < 256) ? 0 : 8;
    return IntStream.range(0, count)
        .mapToObj(i ->
            new Color(table[i] >> shift, table[count + i] >> shift, table[2 * count + i] >> shift)
                .getRGB())
        .toList();
  }
}
