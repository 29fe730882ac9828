package org.kernelscope.data.source;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Random access to bytes that are not in memory. It is thread-safe. */
@FunctionalInterface
public interface ByteSource {
  /** Returns a new buffer with {@code byteCount} bytes from {@code position} on. */
  ByteBuffer read(long position, int byteCount);

  /** Returns the source that opens {@code file} for each read, and so need not be closed. */
  static ByteSource of(Path file) {
    return (position, byteCount) -> {
      try (var channel = FileChannel.open(file)) {
        return read(channel, position, byteCount);
      } catch (IOException e) {
        throw ReadErrors.wrapFailure(file.toString(), e);
      }
    };
  }

  /** Reads exactly {@code byteCount} bytes, without moving the channel's position. */
  static ByteBuffer read(FileChannel channel, long position, int byteCount) throws IOException {
    var bytes = ByteBuffer.allocate(byteCount);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, position + bytes.position()) < 0) {
        throw new EOFException();
      }
    }
    return bytes.flip();
  }
}
