package org.kernelscope.data.array;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.csv.ColumnRoles;
import org.kernelscope.data.csv.CsvTable;
import org.kernelscope.data.format.ArrayFileReader;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.options.CountAxis;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.FileLister;
import org.kernelscope.data.source.FileType;
import org.kernelscope.data.source.LazyList;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.ParsedName;

/** Reads array files and tables as a dataset. */
public final class ArrayDatasetReader {
  private ArrayDatasetReader() {}

  /** Reads one file. A format that holds a single array has its labels in a sibling file. */
  public static List<LoadedImage> read(Path path, FileType type, LoadContext context) {
    FileEntry file = FileEntry.of(path);
    List<FileEntry> files = new ArrayList<>(List.of(file));
    ParsedName name = ParsedName.of(file.name());
    if ((type == FileType.NPY || type == FileType.IDX)
        && context.get(DataParameters.LABELS).isEmpty()) {
      var companion =
          new ParsedName(
              Optional.of(name.hasRole(Role.LABEL) ? Role.VALUE : Role.LABEL),
              name.partition(),
              name.otherWords());
      FileLister.listSiblings(path).stream()
          .filter(other ->
              ParsedName.of(other.name()).equals(companion) && context.detectType(other) == type)
          .findFirst()
          .ifPresent(files::add);
    }
    return read(file.name(), files, context);
  }

  /** Reads files that are the variables of one dataset, and any label and group files. */
  public static List<LoadedImage> read(String source, List<FileEntry> files, LoadContext context) {
    AnnotationColumns external =
        readExternalColumns(context.getRequestedRoles().getFiles(), context);
    return external.applyTo(
        readImages(source, files, Optional.ofNullable(external.columns().get(Role.LABEL)), context),
        context);
  }

  /**
   * Reads files without label and group files. {@code labels} only helps to find the count axis.
   */
  public static List<LoadedImage> readImages(
      String source,
      List<FileEntry> files,
      Optional<Variable.StringArray> labels,
      LoadContext context) {
    if (files.size() == 1 && context.detectType(files.getFirst()) == FileType.TEXT) {
      CsvTable table = CsvTable.read(files.getFirst(), context);
      return readTable(
          table,
          ColumnRoles.ofValues(table, true, context),
          ParsedName.of(table.name()).partition(),
          labels,
          context);
    }
    List<Variable> variables =
        files.stream().flatMap(file -> decodeVariables(file, context).stream()).toList();
    List<ImageVariable> parts = VariableRoleResolver.assignRoles(source, variables, context);
    List<LoadedImage> items =
        LazyList.concatenate(
            parts.stream()
                .map(part ->
                    ArrayImageExtractor.read(part, labels.filter(_ -> parts.size() == 1), context))
                .toList());
    return context.createList(items.size(), items::get);
  }

  /** Reads a table with an image or a signal in each row, or a recording in each column. */
  public static List<LoadedImage> readTable(
      CsvTable table,
      ColumnRoles roles,
      DataPartition partition,
      Optional<Variable.StringArray> labels,
      LoadContext context) {
    var part = new ImageVariable(roles.readValues(), partition, roles.readAnnotations());
    if (roles.isRecording() && !context.get(DataParameters.AS_CHANNELS)) {
      context.recordDetected(DataParameters.COUNT_AXIS, CountAxis.LAST);
      context.recordDetected(DataParameters.SHAPE, new Size2D(1, table.rowCount()));
    } else if (!part.columns().isEmpty()) {
      context.recordDetected(DataParameters.COUNT_AXIS, CountAxis.FIRST);
    }
    return ArrayImageExtractor.read(part, labels, context);
  }

  /** Reads files that each list the labels or the groups, in the order of the images. */
  public static AnnotationColumns readExternalColumns(
      Map<Role, FileEntry> files, LoadContext context) {
    Map<Role, Variable.StringArray> columns = new EnumMap<>(Role.class);
    files.forEach((role, file) ->
        columns.put(
            role,
            context.detectType(file) == FileType.TEXT
                ? readList(file, role, context)
                : VariableRoleResolver.findList(
                    file.name(), ArrayFileReader.read(file, context), role, context)));
    return new AnnotationColumns(columns);
  }

  /** A table among several files is a variable that is named after its file. */
  private static List<Variable> decodeVariables(FileEntry file, LoadContext context) {
    if (context.detectType(file) != FileType.TEXT) {
      return ArrayFileReader.read(file, context);
    }
    ParsedName name = ParsedName.of(file.getFileName());
    if (name.hasRole(Role.LABEL) || name.hasRole(Role.GROUP) || name.isSubject()) {
      return List.of(readList(file, name.hasRole(Role.LABEL) ? Role.LABEL : Role.GROUP, context));
    }
    if (!name.hasRole(Role.VALUE)) {
      context.addSkippedFile(file.name(), "its name gives it no role beside the other tables");
      return List.of();
    }
    ColumnRoles roles = ColumnRoles.ofValues(CsvTable.read(file, context), false, context);
    List<Variable> variables = new ArrayList<>(List.of(roles.readValues()));
    roles
        .readAnnotations()
        .forEach((role, column) ->
            variables.add(
                new Variable.StringArray(
                    file.name() + " " + (role == Role.IDENTIFIER ? "names" : role),
                    column.values())));
    return List.copyOf(variables);
  }

  /** Reads a table that holds one list, or a one-hot matrix. */
  private static Variable.StringArray readList(FileEntry file, Role role, LoadContext context) {
    CsvTable table = CsvTable.read(file, context);
    Optional<List<String>> oneHot =
        table.listColumns().size() > 1
            ? table
                .findMatrix()
                .flatMap(MetadataColumnReader::readEntries)
                .filter(entries -> entries.size() == table.rowCount() || table.rowCount() == 1)
            : Optional.empty();
    List<String> entries =
        oneHot
            .or(() ->
                Optional.ofNullable(
                        ColumnRoles.ofAnnotations(table, -1, role, context)
                            .readAnnotations()
                            .get(role))
                    .map(Variable.StringArray::values))
            .orElseThrow(
                () -> createError("%s has no column with the role %s.", file.name(), role));
    return new Variable.StringArray(file.name(), entries);
  }
}
