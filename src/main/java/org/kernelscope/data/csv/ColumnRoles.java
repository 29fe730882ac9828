package org.kernelscope.data.csv;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.options.CountAxis;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.ParsedName;
import org.kernelscope.data.source.RequestedRoles;

/**
 * Gives every column of a table one role. The options come first, then the header, then the
 * contents. Where several columns fit a role equally well, the user is asked.
 */
public final class ColumnRoles {
  /** A table with a time column and at most this many others is a recording. */
  public static final int MAX_SIGNAL_CHANNELS = 16;

  private final CsvTable table;
  private final LoadContext context;
  private final RequestedRoles requests;
  private final Map<Integer, Role> roles = new TreeMap<>();
  private final Map<Integer, Role> statedRoles = new TreeMap<>();
  private final Set<Integer> unassigned;
  private final boolean hasSeries;
  private boolean isRecording;

  private ColumnRoles(CsvTable table, LoadContext context) {
    this.table = table;
    this.context = context;
    requests = context.getRequestedRoles();
    unassigned = new LinkedHashSet<>(table.listColumns());
    hasSeries = !context.isLegacy() && ColumnNames.hasSeries(table);
    requests.apply(
        (name, role) -> table.findColumn(name).map(column -> assign(column, role)).isPresent());
    for (int column : unassigned) {
      if (column < table.getHeader().size()) {
        ColumnNames.findRole(table, column, context.isLegacy())
            .ifPresent(role -> statedRoles.put(column, role));
      }
      if (!context.isLegacy() && LabelColumnRules.namesPartitions(table, column)) {
        statedRoles.putIfAbsent(column, Role.SPLIT);
      }
    }
  }

  /** Resolves a table of values. Without {@code detectsLabels}, only an option names the labels. */
  public static ColumnRoles ofValues(CsvTable table, boolean detectsLabels, LoadContext context) {
    var result = new ColumnRoles(table, context);
    result.resolveValues(
        detectsLabels && result.requests.isAutomatic(Role.LABEL) && !result.hasRole(Role.LABEL));
    return result;
  }

  /**
   * Resolves a table that describes images which are stored elsewhere.
   *
   * @param fileColumn the column of file names, or −1
   * @param purpose LABEL or GROUP: the role that a column with no stated role may take
   */
  public static ColumnRoles ofAnnotations(
      CsvTable table, int fileColumn, Role purpose, LoadContext context) {
    var result = new ColumnRoles(table, context);
    if (fileColumn >= 0) {
      result.assign(fileColumn, Role.IDENTIFIER);
    }
    List<Integer> others = result.filter(column -> !result.statedRoles.containsKey(column));
    if (!result.roles.containsValue(purpose) && !result.requests.isDisabled(purpose)) {
      result.assignFirstMatch(
          purpose,
          result::hasStatedRole,
          (column, _) -> others.contains(column) && result.isClassName(column),
          (column, _) ->
              others.contains(column)
                  && (others.size() == 1 || LabelColumnRules.holdsClasses(table, column)),
          (column, _) ->
              result.unassigned.size() == 1
                  && !result.hasStatedRole(column, Role.SPLIT)
                  && (fileColumn < 0 || !result.hasStatedRole(column, Role.GROUP)));
    }
    result.assignRemaining(_ -> false);
    return result;
  }

  /** Returns true if the rows are moments in time, and not images or signals. */
  public boolean isRecording() {
    return isRecording;
  }

  public boolean hasRole(Role role) {
    return roles.containsValue(role);
  }

  public NdArray readValues() {
    int[] columns =
        roles.keySet().stream()
            .filter(column -> roles.get(column) == Role.VALUE)
            .mapToInt(column -> column)
            .toArray();
    if (columns.length == 0) {
      throw createError(
          "%s has no columns of numbers. If it lists image files, open the directory that holds it.",
          table.name());
    }
    return table.toMatrix(columns);
  }

  /** Returns the labels, groups, split and names that the table has, and reports every role. */
  public Map<Role, Variable.StringArray> readAnnotations() {
    Map<Role, Variable.StringArray> columns = new EnumMap<>(Role.class);
    roles.forEach((column, role) -> {
      String name = "column " + table.getTitle(column);
      if (role == Role.IDENTIFIER && table.isText(column)) {
        columns.putIfAbsent(role, new Variable.StringArray(name, table.getCells(column)));
      } else if (role.isExclusive()
          && columns.put(
                  role,
                  new Variable.StringArray(
                      name, LabelNormalizer.readLabels(table, column, context)))
              != null) {
        throw createError(
            "Several columns of %s have the role %s, and only one can.", table.name(), role);
      }
      // Of a long run of values, only the first and last columns are listed.
      if (role != Role.VALUE
          || roles.size() <= MAX_SIGNAL_CHANNELS
          || roles.get(column - 1) != role
          || roles.get(column + 1) != role) {
        context.recordRole(table.getTitle(column), role);
      }
    });
    return columns;
  }

  private void resolveValues(boolean detectsLabels) {
    List<Integer> timeColumns = filter(column -> ColumnNames.isTime(table, column));
    timeColumns.forEach(column -> assign(column, Role.IDENTIFIER));
    isRecording =
        !timeColumns.isEmpty()
            && !hasRole(Role.LABEL)
            && filter(this::isMeasurement).size() <= MAX_SIGNAL_CHANNELS;
    if (isRecording) {
      filter(column ->
              !isMeasurement(column)
                  && (context.isLegacy() || !"y".equalsIgnoreCase(table.getTitle(column))))
          .forEach(column -> assign(column, Role.IGNORED));
      filter(_ -> true).forEach(column -> assign(column, Role.VALUE));
      roles.replaceAll(
          (column, role) -> role == Role.IDENTIFIER && table.isText(column) ? Role.IGNORED : role);
      context.addNote("The rows of %s are moments in time", table.name());
      return;
    }
    boolean isUcr = !context.isLegacy() && LabelColumnRules.isUcrTable(table);
    if (isUcr) {
      statedRoles.put(0, Role.LABEL);
      context.recordDetected(DataParameters.COUNT_AXIS, CountAxis.FIRST);
    }
    List<Integer> numeric = filter(this::isMeasurement);
    if (!context.isLegacy() && numeric.size() > 1 && !hasExpectedLength(numeric.size())) {
      for (List<Integer> end : List.of(numeric, numeric.reversed())) {
        if (LabelColumnRules.isCounter(table, end.getFirst())
            && !LabelColumnRules.isCounter(table, end.get(1))) {
          statedRoles.put(end.getFirst(), Role.IDENTIFIER);
        }
      }
    }
    List<Integer> values = filter(this::isMeasurement);
    if (detectsLabels) {
      assignFirstMatch(
          Role.LABEL,
          this::hasStatedRole,
          (column, _) -> !statedRoles.containsKey(column) && isClassName(column),
          (column, _) ->
              !statedRoles.containsKey(column)
                  && isOutsideSeries(column)
                  && LabelColumnRules.holdsClasses(table, column),
          (column, _) -> hasStatedRole(column, Role.IDENTIFIER) && isClassName(column),
          (column, _) ->
              hasExpectedLength(values.size() - 1) && isExpectedLabelColumn(column, values),
          (column, _) ->
              timeColumns.isEmpty()
                  && !hasExpectedLength(values.size())
                  && values.size() > MAX_SIGNAL_CHANNELS / 2
                  && (column.equals(values.getFirst()) || column.equals(values.getLast()))
                  && LabelColumnRules.differsFromValues(table, column, values),
          (column, _) ->
              hasStatedRole(column, Role.GROUP)
                  && ParsedName.of(table.getTitle(column))
                      .role()
                      .filter(Role.GROUP::equals)
                      .isEmpty());
    }
    assignRemaining(column -> isMeasurement(column) && !isOutsideSeries(column));
    if (isUcr) {
      context.addNote(
          "The name of %s is that of a UCR file, so its rows are signals", table.name());
      context.recordDetected(
          DataParameters.SHAPE, new Size2D(1, Collections.frequency(roles.values(), Role.VALUE)));
    }
  }

  private void assignRemaining(Predicate<Integer> isValue) {
    for (Role role : List.of(Role.GROUP, Role.SPLIT)) {
      if (!hasRole(role) && requests.isAutomatic(role)) {
        assignFirstMatch(role, this::hasStatedRole);
      }
    }
    if (!hasRole(Role.GROUP) && requests.isAutomatic(Role.GROUP) && !context.isLegacy()) {
      roles.forEach((column, role) -> {
        if (role == Role.LABEL) {
          askAboutNestedColumns(filter(isValue.negate()), column);
        }
      });
    }
    for (int column : filter(_ -> true)) {
      assign(
          column,
          isValue.test(column)
              ? Role.VALUE
              : hasStatedRole(column, Role.IDENTIFIER) ? Role.IDENTIFIER : Role.IGNORED);
    }
  }

  /** A column that subdivides the classes may name subjects, which would leak across a split. */
  private void askAboutNestedColumns(List<Integer> columns, int labelColumn) {
    long classCount = table.getCells(labelColumn).stream().distinct().count();
    List<String> choices = new ArrayList<>();
    for (int column : columns) {
      long count = table.getCells(column).stream().distinct().count();
      if (count >= 2 * classCount
          && 2 * count <= table.rowCount()
          && LabelColumnRules.determines(table, column, labelColumn)) {
        choices.add(table.getTitle(column));
      }
    }
    if (!choices.isEmpty()) {
      choices.add(DataParameters.NONE);
      throw context.createQuestion(
          "Column "
              + choices.getFirst()
              + " of "
              + table.name()
              + " repeats within the classes, as a subject would",
          DataParameters.GROUPS,
          choices,
          title ->
              DataParameters.NONE.equals(title)
                  ? "independent rows"
                  : "groups from column " + title);
    }
  }

  /** Applies the first rule that matches a column. Of equivalent columns, it prefers words. */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  private void assignFirstMatch(Role role, BiPredicate<Integer, Role>... rules) {
    List<Integer> matches =
        Stream.of(rules)
            .map(rule -> filter(column -> rule.test(column, role)))
            .filter(columns -> !columns.isEmpty())
            .findFirst()
            .orElse(List.of());
    if (matches.isEmpty()) {
      return;
    }
    boolean takesFirst = role == Role.SPLIT || (role == Role.GROUP && context.isLegacy());
    int best =
        takesFirst
            ? matches.getFirst()
            : Collections.max(matches, Comparator.comparing(table::isText));
    if (!takesFirst
        && !matches.stream()
            .allMatch(
                column -> column == best || LabelColumnRules.areEquivalent(table, column, best))) {
      // If --labels or --groups already names this table, only --roles can name its column.
      var option = role == Role.LABEL ? DataParameters.LABELS : DataParameters.GROUPS;
      String suffix = requests.getFiles().containsKey(role) ? "=" + role : "";
      throw context.createQuestion(
          "Several columns of " + table.name() + " could be the " + option.key(),
          suffix.isEmpty() ? option : DataParameters.ROLES,
          matches.stream().map(column -> table.getTitle(column) + suffix).toList(),
          choice -> "column " + choice.replace(suffix, ""));
    }
    assign(best, role);
  }

  /** Returns true if a row of {@code valueCount} values is the input of the load's model. */
  private boolean hasExpectedLength(int valueCount) {
    return context
        .findExpectedInput()
        .flatMap(expected -> expected.findFlattenedSize(valueCount))
        .isPresent();
  }

  /** Returns true if {@code column} is the only end of {@code values} that has class names. */
  private boolean isExpectedLabelColumn(int column, List<Integer> values) {
    Set<String> classNames = Set.copyOf(context.findExpectedInput().orElseThrow().classNames());
    return Stream.of(values.getFirst(), values.getLast())
        .filter(end ->
            table.getNumbers(end).mapToObj(NdArray::formatLabel).allMatch(classNames::contains))
        .toList()
        .equals(List.of(column));
  }

  private boolean hasStatedRole(int column, Role role) {
    return statedRoles.get(column) == role;
  }

  private boolean isClassName(int column) {
    return table.isText(column) && LabelColumnRules.holdsClasses(table, column);
  }

  private boolean isMeasurement(int column) {
    return !table.isText(column) && !statedRoles.containsKey(column);
  }

  /** Beside v0 to v63, a column named "age" or "emotion" describes the row. */
  private boolean isOutsideSeries(int column) {
    return hasSeries && !ColumnNames.isNumbered(table.getTitle(column));
  }

  private List<Integer> filter(Predicate<Integer> test) {
    return unassigned.stream().filter(test).toList();
  }

  private Role assign(int column, Role role) {
    unassigned.remove(column);
    roles.put(column, role);
    return role;
  }
}
