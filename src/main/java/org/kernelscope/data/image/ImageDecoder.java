package org.kernelscope.data.image;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.pixels.FloatImage;

/** An open image file. Its frames are its images, after orientation. */
interface ImageDecoder extends Closeable {
  List<Size2D> getFrameSizes();

  /** Returns the channel count of the first frame, before any conversion to grey. */
  int countChannels() throws IOException;

  /** Decodes a frame and resizes it to {@code size}. */
  FloatImage read(int frame, Size2D size) throws IOException;
}
