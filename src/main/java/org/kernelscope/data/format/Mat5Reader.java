package org.kernelscope.data.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.kernelscope.data.source.SizeLimits;
import org.kernelscope.data.source.SpoolFile;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Struct;

/** MAT files of versions 5 to 7, as MATLAB and SciPy save them by default. */
final class Mat5Reader {
  private static final int BUFFER_SIZE = 1 << 16;

  private Mat5Reader() {}

  static List<Variable> read(String name, InputStream in, Optional<SpoolFile> spool)
      throws IOException {
    List<Variable> variables = new ArrayList<>();
    MatFile file =
        Mat5.newReader(Sources.wrapInputStream(in, BUFFER_SIZE))
            .setBufferAllocator(new BoundedAllocator(name, spool))
            .setMaxInflateBufferSize(BUFFER_SIZE)
            .disableSubsystemProcessing()
            .setEntryFilter(header -> {
              if (header.getType() == MatlabType.Sparse) {
                // Left unread, since some kinds would make the library give up on the whole
                // file.
                variables.add(MatlabConversions.rejectSparse(header.getName()));
                return false;
              }
              SizeLimits.checkLimit(
                  header.getName(),
                  NdArray.countElements(header.getDimensions()),
                  Integer.MAX_VALUE,
                  "values");
              return true;
            })
            .readMat();

    for (MatFile.Entry entry : file.getEntries()) {
      collectVariables(entry.getName(), entry.getValue(), variables);
    }
    return variables;
  }

  /** A structure's fields become variables of their own, as in "data.images". */
  private static void collectVariables(String name, Array array, List<Variable> variables) {
    if (!(array instanceof Struct struct)) {
      variables.add(toVariable(name, array));
      return;
    }
    for (String field : struct.getFieldNames()) {
      if (struct.getNumElements() == 1) {
        collectVariables(name + "." + field, struct.get(field), variables);
      } else {
        variables.add(convertCells(name + "." + field, struct, i -> struct.get(field, i)));
      }
    }
  }

  private static Variable toVariable(String name, Array array) {
    return switch (array) {
      case Sparse _ -> MatlabConversions.rejectSparse(name);
      case Matrix matrix when matrix.isComplex() -> MatlabConversions.rejectComplex(name);
      case Matrix matrix ->
          NdArray.columnMajor(name, matrix.getDimensions(), i -> matrix.getDouble((int) i), true);
      case Char text ->
          MatlabConversions.convertCharacters(
              name, text.getNumRows(), text.getNumElements(), i -> text.getChar((int) i));
      case Cell cell -> convertCells(name, cell, cell::get);
      default -> MatlabConversions.rejectObject(name);
    };
  }

  private static Variable convertCells(String name, Array container, IntFunction<Array> cell) {
    return MatlabConversions.convertCells(
        name,
        IntStream.range(0, container.getNumElements())
            .mapToObj(i -> toVariable(name, cell.apply(i)))
            .toList());
  }

  /** Buffers that the garbage collector frees, refused if a tag claims more than memory holds. */
  private record BoundedAllocator(String file, Optional<SpoolFile> spool)
      implements BufferAllocator {
    @Override
    public ByteBuffer allocate(int bytes) {
      if (spool.isPresent() && bytes > FileBackedAccessor.MAX_VALUES_IN_MEMORY) {
        return spool.get().map(bytes);
      }
      SizeLimits.requireArray(file, bytes, 1);
      return ByteBuffer.allocate(bytes);
    }

    @Override
    public void release(ByteBuffer buffer) {}
  }
}
