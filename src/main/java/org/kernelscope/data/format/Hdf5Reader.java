package org.kernelscope.data.format;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.Reference;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.SizeLimits;
import org.kernelscope.data.source.SpoolFile;
import org.openlca.npy.NpyDataType;

/** Reads HDF5 files, including MAT files of version 7.3, which list their axes in reverse. */
record Hdf5Reader(HdfFile file, boolean fromMatlab, LoadContext context) {
  private static final Pattern NUMERIC_CLASS = Pattern.compile("|double|single|logical|u?int\\d+");

  /** Groups and cell arrays may refer to themselves. */
  private static final int MAX_DEPTH = 8;

  static List<Variable> read(FileEntry entry, boolean fromMatlab, LoadContext context) {
    try (HdfFile file =
        entry
            .path()
            .map(HdfFile::new)
            .orElseGet(() -> HdfFile.fromBytes(context.readBytes(entry)))) {
      List<Variable> variables = new ArrayList<>();
      new Hdf5Reader(file, fromMatlab, context).collectVariables("", file, 0, variables);
      return variables;
    }
  }

  private void collectVariables(String prefix, Group group, int depth, List<Variable> variables) {
    for (Node node : group) {
      String name = prefix + node.getName();
      if (name.startsWith("#") || node.isLink()) {
        continue;
      }
      if (node instanceof Group child && !isSparse(node) && depth < MAX_DEPTH) {
        collectVariables(name + (fromMatlab ? "." : "/"), child, depth + 1, variables);
      } else {
        variables.add(toVariable(name, node, depth));
      }
    }
  }

  private Variable toVariable(String name, Node node, int depth) {
    context.throwIfCancelled();
    if (!(node instanceof Dataset data) || depth >= MAX_DEPTH) {
      return isSparse(node) ? MatlabConversions.rejectSparse(name) : rejectObject(name);
    }
    Attribute attribute = data.getAttribute("MATLAB_class");
    String matlabClass = attribute == null ? "" : String.valueOf(attribute.getData());
    if (data.isEmpty() || data.getAttribute("MATLAB_empty") != null) {
      return "char".equals(matlabClass)
          ? new Variable.StringArray(name, List.of())
          : NdArray.rowMajor(name, new int[] {0, 0}, _ -> 0);
    }
    if (data.isCompound()) {
      return fromMatlab ? MatlabConversions.rejectComplex(name) : rejectObject(name);
    }
    int[] shape = data.getDimensions();
    boolean isLargeMatrix =
        shape.length > 1 && data.getSize() > FileBackedAccessor.MAX_VALUES_IN_MEMORY;
    if (context.isStreaming()
        && isLargeMatrix
        && NUMERIC_CLASS.matcher(matlabClass).matches()
        && (data.getDataType() instanceof FixedPoint
            || data.getDataType() instanceof FloatingPoint)) {
      return toArray(name, shape, spoolSlices(name, data, context.findSpool().orElseThrow()));
    }
    int elementSize = data.getDataType().getSize();
    // The library holds the file's bytes and the numbers, widened if unsigned, at the same time.
    SizeLimits.checkLimit(
        name, NdArray.countElements(shape) * elementSize, Integer.MAX_VALUE, "bytes");
    SizeLimits.requireArray(
        name, NdArray.countElements(shape), elementSize + Math.max(Float.BYTES, elementSize));
    Object flat = data.isScalar() ? new Object[] {data.getData()} : data.getDataFlat();
    if (data.getDataType() instanceof Reference && flat instanceof long[] addresses) {
      return MatlabConversions.convertCells(
          name,
          Arrays.stream(addresses)
              .mapToObj(address -> toVariable(name, file.getNodeByAddress(address), depth + 1))
              .toList());
    }
    if (flat instanceof String[] strings) {
      return new Variable.StringArray(name, List.of(strings));
    }
    ElementAccessor values = toAccessor(flat);
    if (values != null && "char".equals(matlabClass)) {
      return MatlabConversions.convertCharacters(
          name, shape[shape.length - 1], data.getSize(), values);
    }
    if (values == null || !NUMERIC_CLASS.matcher(matlabClass).matches()) {
      return rejectObject(name);
    }
    return toArray(name, shape, values);
  }

  /** Copies a numeric dataset to {@code spool} as floats, in slices along its first axis. */
  private ElementAccessor spoolSlices(String name, Dataset data, SpoolFile spool) {
    int[] shape = data.getDimensions();
    SizeLimits.checkLimit(name, NdArray.countElements(shape), SizeLimits.MAX_VALUES, "values");
    long sliceLength = data.getSize() / shape[0];
    SizeLimits.requireArray(name, (double) sliceLength, 2 * Double.BYTES);
    int step = (int) Math.max(1, FileBackedAccessor.MAX_VALUES_IN_MEMORY / sliceLength);
    long position = spool.reserve(Float.BYTES * data.getSize());
    for (int start = 0; start < shape[0]; start += step) {
      context.throwIfCancelled();
      var offsets = new long[shape.length];
      offsets[0] = start;
      int[] dimensions = shape.clone();
      dimensions[0] = Math.min(step, shape[0] - start);
      var values = FloatBuffer.allocate((int) (dimensions[0] * sliceLength));
      flatten(data.getData(offsets, dimensions), values);
      spool.write(position + sliceLength * start * Float.BYTES, values.array());
    }
    return new FileBackedAccessor(
        spool, position, data.getSize(), NpyDataType.f4, ByteOrder.BIG_ENDIAN);
  }

  /** Appends the numbers of nested arrays in row-major order. */
  private static void flatten(Object nested, FloatBuffer target) {
    ElementAccessor row = toAccessor(nested);
    for (int i = 0; i < Array.getLength(nested); i++) {
      if (row == null) {
        flatten(Array.get(nested, i), target);
      } else {
        target.put((float) row.get(i));
      }
    }
  }

  private NdArray toArray(String name, int[] shape, ElementAccessor values) {
    List<NdArray.StridedAxis> axes = NdArray.rowMajor(name, shape, values).axes();
    return new NdArray(name, fromMatlab ? axes.reversed() : axes, values, fromMatlab);
  }

  private Variable rejectObject(String name) {
    return fromMatlab
        ? MatlabConversions.rejectObject(name)
        : new Variable.Unreadable(name, "it is not an array of real numbers or strings");
  }

  private static boolean isSparse(Node node) {
    return node.getAttribute("MATLAB_sparse") != null;
  }

  private static @Nullable ElementAccessor toAccessor(Object flat) {
    return switch (flat) {
      case double[] array -> i -> array[(int) i];
      case float[] array -> i -> array[(int) i];
      case long[] array -> i -> (double) array[(int) i];
      case int[] array -> i -> array[(int) i];
      case short[] array -> i -> array[(int) i];
      case byte[] array -> i -> array[(int) i];
      case Number[] array -> i -> array[(int) i].doubleValue();
      default -> null;
    };
  }
}
