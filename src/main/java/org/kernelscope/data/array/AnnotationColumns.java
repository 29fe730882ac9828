package org.kernelscope.data.array;

import static org.kernelscope.core.NumberFormats.formatCount;
import static org.kernelscope.data.source.ReadErrors.createError;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.Annotation;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.ParsedName;

/** The labels, groups, split and names of some images, as lists with one entry for each image. */
public record AnnotationColumns(Map<Role, Variable.StringArray> columns) {
  /** Returns {@code items} with these annotations, which override their own. */
  public List<LoadedImage> applyTo(List<LoadedImage> items, LoadContext context) {
    if (columns.isEmpty()) {
      return items;
    }
    columns.forEach((role, column) -> validate(role, column, items.size(), context));
    return context.createList(
        items.size(),
        i -> {
          LoadedImage item = items.get(i);
          String name = get(Role.IDENTIFIER, i).isEmpty() ? item.name() : get(Role.IDENTIFIER, i);
          return new LoadedImage(
              name,
              item.source(),
              getAnnotation(i).withDefaults(item.annotation()),
              item.fingerprint());
        });
  }

  /** Returns the start of a note on where a role comes from. */
  public static String describe(Role role) {
    return role == Role.LABEL ? "Class labels" : role == Role.GROUP ? "Groups" : "The split is";
  }

  public Annotation getAnnotation(int index) {
    return new Annotation(get(Role.LABEL, index), get(Role.GROUP, index), getPartition(index));
  }

  /** A split is a list of words such as "train", or of flags under a name such as "is_test". */
  private DataPartition getPartition(int index) {
    Variable.StringArray split = columns.get(Role.SPLIT);
    if (split == null) {
      return DataPartition.UNSTATED;
    }
    String text = Normalizer.normalize(split.values().get(index), Normalizer.Form.NFKC);
    String entry = text.toLowerCase(Locale.ROOT);
    DataPartition flagged = ParsedName.of(split.name()).partition();
    if (flagged == DataPartition.UNSTATED || !entry.matches("[01]|true|false|yes|no")) {
      return entry.matches("dev|eval.*|hold.?out")
          ? DataPartition.VALIDATION
          : ParsedName.of(text).partition();
    }
    return entry.matches("1|true|yes")
        ? flagged
        : flagged == DataPartition.TRAINING ? DataPartition.TEST : DataPartition.TRAINING;
  }

  private String get(Role role, int index) {
    Variable.StringArray column = columns.get(role);
    return column == null ? "" : column.values().get(index);
  }

  private void validate(Role role, Variable.StringArray column, int count, LoadContext context) {
    if (column.values().size() != count) {
      throw createError(
          "%s has %s, but there are %s.",
          column.name(), formatCount(column.values().size(), "value"), formatCount(count, "image"));
    }
    int missing = column.values().indexOf("");
    if (role.compareTo(Role.GROUP) <= 0 && missing >= 0) {
      throw createError(
          "The value of %s is empty, NaN or infinite for image %,d.", column.name(), missing + 1);
    }
    int[] unknown =
        IntStream.range(0, role == Role.SPLIT ? count : 0)
            .filter(i ->
                getPartition(i) == DataPartition.UNSTATED
                    && !get(role, i).matches("(?i)unstated|unused"))
            .toArray();
    if (unknown.length > 0 && unknown.length < count && !context.isLegacy()) {
      throw createError(
          "The value of %s is “%s” for image %,d, where train, val or test is needed.",
          column.name(), get(role, unknown[0]), unknown[0] + 1);
    }
    if (unknown.length == count) {
      context.addWarning(
          "The split in “%s” is not used, because its entries are not train and test",
          column.name());
    } else if (role != Role.IDENTIFIER) {
      context.addNote("%s from “%s”", describe(role), column.name());
    }
  }
}
