package org.kernelscope.data.image;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.imaging.jpeg.JpegMetadataReader;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.source.FileType;

/** How a stored image is rotated or mirrored, as the code from 1 to 8 of EXIF and TIFF. */
record ExifOrientation(int code) {
  private static final ExifOrientation UPRIGHT = new ExifOrientation(1);

  /** If the metadata is corrupt, the image is still read, as it is stored. */
  static ExifOrientation read(FileType type, byte[] bytes) {
    var head = new String(bytes, 0, Math.min(bytes.length, 1 << 18), StandardCharsets.ISO_8859_1);
    if (type != FileType.WEBP && !head.contains(type == FileType.PNG ? "eXIf" : "Exif")) {
      return UPRIGHT;
    }
    try (var in = new ByteArrayInputStream(bytes)) {
      Metadata metadata =
          type == FileType.JPEG
              ? JpegMetadataReader.readMetadata(in, List.of(new ExifReader()))
              : ImageMetadataReader.readMetadata(in);
      ExifIFD0Directory tags = metadata.getFirstDirectoryOfType(ExifIFD0Directory.class);
      Integer code = tags == null ? null : tags.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
      return code == null ? UPRIGHT : new ExifOrientation(code);
    } catch (IOException | ImageProcessingException _) {
      return UPRIGHT;
    }
  }

  /** Converts a stored size to the upright size, or the reverse. */
  Size2D orient(Size2D size) {
    return isTransposed() ? FloatImage.swapAxes(size) : size;
  }

  FloatImage orient(FloatImage stored) {
    return stored.reorient(
        isTransposed(),
        code == 3 || code == 4 || code == 6 || code == 7,
        code == 2 || code == 3 || code == 7 || code == 8);
  }

  private boolean isTransposed() {
    return code >= 5 && code <= 8;
  }
}
