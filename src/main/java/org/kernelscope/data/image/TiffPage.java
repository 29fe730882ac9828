package org.kernelscope.data.image;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.SizeLimits;

/**
 * One page of a TIFF file.
 *
 * @param index the index of its directory of tags
 * @param plane 0, or its position among the pages that ImageJ stores under one directory
 */
record TiffPage(int index, Directory tags, int plane) {
  /** The bits of NewSubfileType that mark a reduced copy and a transparency mask. */
  private static final int AUXILIARY_PAGE = 0b101;

  /** Returns, for each image of a file, the pages that are its channels. */
  static List<List<TiffPage>> findFrames(CompoundDirectory file, LoadContext context) {
    List<TiffPage> pages = new ArrayList<>();
    IntStream.range(0, file.directoryCount())
        .forEach(i -> pages.add(new TiffPage(i, file.getDirectory(i), 0)));
    TiffPage first = pages.getFirst();
    pages.removeIf(
        page -> page.index > 0 && (page.getInt(TIFF.TAG_SUBFILE_TYPE, 0) & AUXILIARY_PAGE) != 0);
    String description = context.isLegacy() ? "" : first.getText(TIFF.TAG_IMAGE_DESCRIPTION);
    if (description.startsWith("Aperio")
        || (!context.isLegacy() && pages.stream().skip(1).allMatch(first::hasReducedCopy))) {
      pages.subList(1, pages.size()).clear();
    }
    if (pages.size() < file.directoryCount()) {
      context.addNote("Pyramid levels, thumbnails and masks in TIFF files are ignored");
    }
    boolean isImageJ = description.startsWith("ImageJ=");
    if (isImageJ && file.directoryCount() == 1 && first.getInt(TIFF.TAG_COMPRESSION, 1) == 1) {
      int planeCount = findNumber(description, "\nimages=");
      SizeLimits.requireCount("it", planeCount);
      IntStream.range(1, planeCount)
          .forEach(plane -> pages.add(new TiffPage(0, first.tags, plane)));
    }
    // In OME-TIFF, the axes that DimensionOrder lists before C vary faster than the channel.
    Matcher order = Pattern.compile("DimensionOrder=[\"']XY([ZT]*)C").matcher(description);
    boolean isOme = order.find();
    int channels =
        isOme
            ? findNumber(description, "\\bSizeC=") / first.countBands()
            : findNumber(isImageJ ? description : "", "\nchannels=");
    int stride =
        (isOme ? order.group(1) : "")
            .chars()
            .map(axis -> findNumber(description, "\\bSize" + (char) axis + "="))
            .reduce(1, Math::multiplyExact);
    if (channels < 2 || pages.size() % ((long) channels * stride) != 0) {
      return pages.stream().map(List::of).toList();
    }
    context.addNote("The %s metadata gives %d channels", isOme ? "OME" : "ImageJ", channels);
    return IntStream.range(0, pages.size())
        .filter(i -> i / stride % channels == 0)
        .mapToObj(
            i -> IntStream.range(0, channels).mapToObj(c -> pages.get(i + c * stride)).toList())
        .toList();
  }

  Size2D getStoredSize() {
    return new Size2D(getInt(TIFF.TAG_IMAGE_HEIGHT, 0), getInt(TIFF.TAG_IMAGE_WIDTH, 0));
  }

  int countBands() {
    return getInt(TIFF.TAG_SAMPLES_PER_PIXEL, 1);
  }

  ExifOrientation getOrientation() {
    return new ExifOrientation(getInt(TIFF.TAG_ORIENTATION, 1));
  }

  int getInt(int tag, int defaultValue) {
    return (int) getNumbers(tag).findFirst().orElse(defaultValue);
  }

  LongStream getNumbers(int tag) {
    Entry entry = tags.getEntryById(tag);
    return entry == null
        ? LongStream.empty()
        : entry.getValue() instanceof Number number
            ? LongStream.of(number.longValue())
            : IntStream.range(0, entry.valueCount())
                .mapToLong(i -> Array.getLong(entry.getValue(), i));
  }

  String getText(int tag) {
    Entry entry = tags.getEntryById(tag);
    return entry == null ? "" : String.valueOf(entry.getValue()).strip();
  }

  /** Returns true if {@code other} has this page's aspect ratio, at half its size or less. */
  private boolean hasReducedCopy(TiffPage other) {
    Size2D size = other.getStoredSize();
    double factor = (double) getStoredSize().width() / size.width();
    double height = getStoredSize().height() / factor;
    return factor > 1.9 && Math.abs(height - size.height()) <= 1 + height / size.width();
  }

  /** Returns the positive number after {@code prefix}, or 1. */
  private static int findNumber(String description, String prefix) {
    Matcher number = Pattern.compile(prefix + "[\"']?([1-9]\\d{0,8})").matcher(description);
    return number.find() ? Integer.parseInt(number.group(1)) : 1;
  }
}
