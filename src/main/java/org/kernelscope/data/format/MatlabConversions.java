package org.kernelscope.data.format;

import java.util.ArrayList;
import java.util.List;

/** Converts MATLAB's kinds of value to variables, for every version of the MAT format. */
final class MatlabConversions {

  private MatlabConversions() {}

  static Variable rejectComplex(String name) {
    return new Variable.Unreadable(name, "it holds complex numbers; save real() or abs() of it");
  }

  static Variable rejectSparse(String name) {
    return new Variable.Unreadable(name, "it is a sparse matrix; save full() of it");
  }

  static Variable rejectObject(String name) {
    return new Variable.Unreadable(
        name,
        "it is a MATLAB object, such as a table, string or categorical; save double() or cellstr() of it");
  }

  /** One string for each row of a character matrix, which pads them with spaces. */
  static Variable convertCharacters(String name, int rows, long count, ElementAccessor codes) {
    List<String> texts = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      var text = new StringBuilder();
      for (long i = row; i < count; i += rows) {
        text.append((char) codes.get(i));
      }
      texts.add(text.toString().trim());
    }
    return new Variable.StringArray(name, texts);
  }

  /** A cell array, or one field of a structure array: strings, single numbers or images. */
  static Variable convertCells(String name, List<Variable> cells) {
    List<String> texts = new ArrayList<>();
    List<NdArray> arrays = new ArrayList<>();
    for (Variable cell : cells) {
      if (cell instanceof Variable.StringArray text && text.values().size() <= 1) {
        texts.add(String.join("", text.values()));
      } else if (cell instanceof NdArray array && array.countElements() > 0) {
        arrays.add(array);
      }
    }
    if (texts.size() == cells.size()) {
      return new Variable.StringArray(name, texts);
    }
    if (arrays.size() < cells.size()) {
      return new Variable.Unreadable(name, "its cells are not all strings or all arrays");
    }
    return arrays.stream().allMatch(array -> array.countElements() == 1)
        ? NdArray.columnMajor(
            name, new int[] {arrays.size()}, i -> arrays.get((int) i).values().get(0), true)
        : new Variable.CellArray(name, arrays);
  }
}
