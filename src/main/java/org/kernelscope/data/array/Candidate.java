package org.kernelscope.data.array;

import java.util.List;
import java.util.Optional;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.ParsedName;

/**
 * A variable with what is known about it.
 *
 * @param entries its values as a list of labels, if it is a vector or a one-hot matrix
 */
record Candidate(
    Variable variable,
    ParsedName parsedName,
    Optional<Role> role,
    boolean isRequested,
    Optional<List<String>> entries) {
  String name() {
    return variable.name();
  }

  DataPartition partition() {
    return parsedName.partition();
  }

  boolean hasRole(Role expected) {
    return role.equals(Optional.of(expected));
  }

  boolean couldBeImages() {
    return variable instanceof Variable.CellArray
        || (variable instanceof NdArray array && array.countElements() > 1);
  }

  boolean couldDescribe(Candidate images) {
    int length = entries.map(List::size).orElse(-1);
    return images.variable instanceof NdArray array
        ? array.axes().getFirst().size() == length || array.axes().getLast().size() == length
        : images.variable instanceof Variable.CellArray cells && cells.arrays().size() == length;
  }
}
