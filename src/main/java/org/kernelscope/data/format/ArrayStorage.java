package org.kernelscope.data.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.source.ByteSource;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.SizeLimits;
import org.kernelscope.data.source.SpoolFile;
import org.openlca.npy.NpyDataType;

/**
 * Where a decoder keeps a large array's values.
 *
 * @param spool present if they must stay out of memory
 * @param file the file that is being decoded, if the array is all that it holds
 */
record ArrayStorage(Optional<SpoolFile> spool, Optional<Path> file) {
  static final ArrayStorage MEMORY = new ArrayStorage(Optional.empty(), Optional.empty());

  /** For an array inside an archive. */
  static ArrayStorage of(LoadContext context) {
    return new ArrayStorage(context.findSpool(), Optional.empty());
  }

  static ArrayStorage of(FileEntry file, LoadContext context) {
    return new ArrayStorage(context.findSpool(), file.path());
  }

  /**
   * Reads the values that follow a header of {@code headerLength} bytes. An uncompressed file is
   * read in place.
   */
  ElementAccessor read(
      String name,
      InputStream in,
      long headerLength,
      int[] shape,
      NpyDataType type,
      ByteOrder order)
      throws IOException {
    if (IntStream.of(shape).anyMatch(size -> size < 0)) {
      throw new InvalidInputException(
          name + " claims a side longer than the limit of 2,147,483,647.");
    }
    if (spool.isEmpty()
        || NdArray.countElements(shape) <= FileBackedAccessor.MAX_VALUES_IN_MEMORY) {
      return ByteBackedAccessor.read(name, in, shape, type, order);
    }
    SizeLimits.checkLimit(name, NdArray.countElements(shape), SizeLimits.MAX_VALUES, "values");
    long length = (long) NdArray.countElements(shape);
    return file.isPresent() && Files.size(file.get()) == headerLength + length * type.size()
        ? new FileBackedAccessor(ByteSource.of(file.get()), headerLength, length, type, order)
        : new FileBackedAccessor(
            spool.get(), spool.get().append(in, length * type.size()), length, type, order);
  }
}
