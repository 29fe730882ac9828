package org.kernelscope.model.kernels;

import java.util.List;
import org.kernelscope.data.format.ElementAccessor;
import org.kernelscope.data.format.NpyCodec;

/** An array to export, under the name of its variable. */
public sealed interface NamedArray {
  /** {@return the name of the variable} */
  String name();

  /**
   * An array of numbers. One without dimensions is a scalar.
   *
   * @param name the name of the variable
   * @param type the type in which the numbers are written
   * @param shape the dimensions
   * @param values the elements in row-major order
   */
  record Numbers(String name, NpyCodec.DataType type, List<Integer> shape, ElementAccessor values)
      implements NamedArray {
    int[] getDimensions() {
      return shape.stream().mapToInt(size -> size).toArray();
    }
  }

  /**
   * A list of strings, which is a cell array in a .mat file.
   *
   * @param name the name of the variable
   * @param values the strings
   */
  record Strings(String name, List<String> values) implements NamedArray {}
}
