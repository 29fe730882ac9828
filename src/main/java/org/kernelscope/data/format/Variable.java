package org.kernelscope.data.format;

import java.util.List;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;

/** Something with a name in an array file. */
public sealed interface Variable
    permits NdArray, Variable.StringArray, Variable.CellArray, Variable.Unreadable {
  String name();

  /** A list of strings. */
  record StringArray(String name, List<String> values) implements Variable {}

  /** A MATLAB cell array with one image in each cell. */
  record CellArray(String name, List<NdArray> arrays) implements Variable {}

  /** A kind of value that cannot be used; {@code reason} is a clause that says why. */
  record Unreadable(String name, String reason) implements Variable {
    public InvalidInputException toException() {
      return new InvalidInputException(name + " cannot be used: " + reason + ".");
    }
  }

  /** The name, and the size where there is one, as in "fea (165 × 1024)". */
  default String describe() {
    return switch (this) {
      case NdArray array -> name() + " (" + array.formatShape() + ")";
      case StringArray texts ->
          name() + " (" + NumberFormats.formatCount(texts.values().size(), "string") + ")";
      case CellArray cells ->
          name() + " (" + NumberFormats.formatCount(cells.arrays().size(), "cell") + ")";
      case Unreadable _ -> name();
    };
  }
}
