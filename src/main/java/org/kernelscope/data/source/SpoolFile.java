package org.kernelscope.data.source;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.ImageSource;

/**
 * A temporary file for values that cannot be read again from their source, so that they take no
 * memory. It is thread-safe, and is deleted when it is closed.
 */
public final class SpoolFile implements ByteSource, AutoCloseable {
  private static final int BUFFER_SIZE = 1 << 16;

  private final AtomicLong length = new AtomicLong();
  private @Nullable FileChannel channel;

  /** Reserves {@code byteCount} bytes, and returns their position. */
  public long reserve(long byteCount) {
    return length.getAndAdd(byteCount);
  }

  /** Copies {@code byteCount} bytes of a stream, and returns their position. */
  public long append(InputStream in, long byteCount) throws IOException {
    long start = reserve(byteCount);
    var data = new DataInputStream(in);
    var buffer = new byte[BUFFER_SIZE];
    for (long copied = 0; copied < byteCount; copied += buffer.length) {
      int count = (int) Math.min(buffer.length, byteCount - copied);
      data.readFully(buffer, 0, count);
      write(start + copied, ByteBuffer.wrap(buffer, 0, count));
    }
    return start;
  }

  /** Writes values as big-endian floats, and returns their position. */
  public long append(float[] values) {
    long start = reserve((long) Float.BYTES * values.length);
    write(start, values);
    return start;
  }

  /** Writes values as big-endian floats to a reserved range. */
  public void write(long position, float[] values) {
    var bytes = ByteBuffer.allocate(Float.BYTES * values.length);
    bytes.asFloatBuffer().put(values);
    write(position, bytes);
  }

  /** Writes an image, and returns the source that reads it back. */
  public ImageSource store(FloatImage image) {
    Size2D extent = image.extent();
    int channels = image.channels();
    long position = append(image.values());
    return () ->
        new FloatImage(extent, channels, readFloats(position, (int) extent.area() * channels));
  }

  @Override
  public ByteBuffer read(long position, int byteCount) {
    try {
      return ByteSource.read(open(), position, byteCount);
    } catch (IOException e) {
      throw createFailure(e);
    }
  }

  public float[] readFloats(long position, int count) {
    var values = new float[count];
    read(position, Float.BYTES * count).asFloatBuffer().get(values);
    return values;
  }

  /** Returns a buffer outside the heap, which the operating system pages to this file. */
  public ByteBuffer map(int byteCount) {
    try {
      return open().map(FileChannel.MapMode.READ_WRITE, reserve(byteCount), byteCount);
    } catch (IOException e) {
      throw createFailure(e);
    }
  }

  @Override
  public synchronized void close() {
    IOUtils.closeQuietly(channel);
  }

  private void write(long position, ByteBuffer bytes) {
    try {
      while (bytes.hasRemaining()) {
        open().write(bytes, position + bytes.position());
      }
    } catch (IOException e) {
      throw createFailure(e);
    }
  }

  private synchronized FileChannel open() throws IOException {
    if (channel == null) {
      channel =
          FileChannel.open(
              Files.createTempFile("kernelscope", ".spool"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return channel;
  }

  private static InvalidInputException createFailure(IOException cause) {
    return AtomicFileWriter.createWriteError(Path.of(System.getProperty("java.io.tmpdir")), cause);
  }
}
