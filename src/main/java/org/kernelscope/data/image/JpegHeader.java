package org.kernelscope.data.image;

import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.io.IOException;

/**
 * What a JPEG file's markers state.
 *
 * @param isDecodedByJdk false for CMYK and lossless files, which need the TwelveMonkeys plug-in
 * @param isRgb true if the components are red, green and blue, and not luma and chroma
 * @param hasEndMarker true if an end-of-image marker follows the last scan
 */
record JpegHeader(int componentCount, boolean isDecodedByJdk, boolean isRgb, boolean hasEndMarker) {
  static JpegHeader read(byte[] bytes) throws IOException {
    int componentCount = 0;
    boolean isRgb = false;
    for (JPEGSegment segment :
        JPEGSegmentUtil.readSegments(
            new ByteArrayImageInputStream(bytes), JPEGSegmentUtil.ALL_SEGMENTS)) {
      if (segment.marker() >= JPEG.SOF0 && segment.marker() <= JPEG.SOF2) {
        byte[] frame = segment.data().readAllBytes();
        componentCount = frame[5];
        isRgb |= frame[6] == 'R';
      } else if (segment.marker() == JPEG.APP14 && "Adobe".equals(segment.identifier())) {
        isRgb |= segment.data().readAllBytes()[segment.length() - 1] == 0;
      }
    }
    int end = bytes.length - 1;
    while (end > 1
        && (bytes[end - 1] != -1
            || (bytes[end] != (byte) JPEG.EOI && bytes[end] != (byte) JPEG.SOS))) {
      end--;
    }
    return new JpegHeader(
        componentCount,
        componentCount == 1 || componentCount == 3,
        isRgb,
        bytes[end] == (byte) JPEG.EOI);
  }
}
