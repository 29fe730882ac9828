package org.kernelscope.data.directory;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.array.ArrayDatasetReader;
import org.kernelscope.data.csv.ColumnRoles;
import org.kernelscope.data.csv.CsvTable;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.options.CountAxis;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.ReadErrors;

/** Reads arrays or tables that are each an image, a recording, or a batch of them. */
record PerFileArrayReader(List<FileEntry> files, LoadContext context) {
  /** What one file holds, and the report of reading it. A file that failed has no items. */
  private record Contents(List<LoadedImage> items, LoadContext context) {
    boolean isLabeled() {
      return !items.isEmpty() && !items.getFirst().annotation().label().isEmpty();
    }

    Optional<CountAxis> getAxis() {
      return context.getResolved(DataParameters.COUNT_AXIS);
    }

    Size2D getSize() {
      return items.getFirst().image().extent();
    }
  }

  /** Reads each file alone, then again in the layout of the others if it differs. */
  Map<FileEntry, List<LoadedImage>> read(String source) {
    Settings options = context.getResolvedSettings();
    List<Contents> first =
        context.map("Reading files", files.size(), i -> readFile(files.get(i), options));
    // One noisy image looks like rows of signals, but not among many that are clearly images.
    Map<CountAxis, Integer> votes = new EnumMap<>(CountAxis.class);
    first.forEach(
        contents -> contents.getAxis().ifPresent(axis -> votes.merge(axis, 1, Integer::sum)));
    Optional<CountAxis> axis =
        votes.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    Optional<Contents> largest =
        first.stream()
            .filter(Contents::isLabeled)
            .max(Comparator.comparingInt(contents -> contents.items.size()));
    List<Contents> all =
        context.map(
            "Reading files",
            files.size(),
            i -> {
              Contents contents = first.get(i);
              if (contents.isLabeled()
                  && !contents.getSize().equals(largest.orElseThrow().getSize())) {
                if (contents.getSize().area() != largest.orElseThrow().getSize().area()) {
                  throw createError(
                      "%s holds several datasets of different sizes: open one of its files.",
                      source);
                }
                return readFile(
                    files.get(i),
                    options.with(
                        DataParameters.SHAPE, Optional.of(largest.orElseThrow().getSize())));
              }
              return contents.items.isEmpty()
                      || contents.isLabeled()
                      || contents.getAxis().equals(axis)
                  ? contents
                  : readFile(files.get(i), options.with(DataParameters.COUNT_AXIS, axis));
            });
    Map<FileEntry, List<LoadedImage>> items = new HashMap<>();
    for (int i = 0; i < files.size(); i++) {
      if (!all.get(i).items.isEmpty()) {
        context.merge(all.get(i).context, items.isEmpty());
        items.put(files.get(i), renameItems(files.get(i), all.get(i).items, all.get(i).getAxis()));
      }
    }
    return items;
  }

  /**
   * Reads tables with the same columns as one, so that they share one label column even if each
   * holds a single class. Returns empty if their columns differ or none is a label.
   */
  Optional<Map<FileEntry, List<LoadedImage>>> readAsOneTable() {
    LoadContext child = context.createChild(context.getResolvedSettings());
    CsvTable table = CsvTable.read(files.getFirst(), child);
    List<Integer> ends = new ArrayList<>(List.of(0, table.rowCount()));
    for (FileEntry file : files.subList(1, files.size())) {
      if (table.listColumns().size() < 3 || !table.append(CsvTable.read(file, child))) {
        return Optional.empty();
      }
      ends.add(table.rowCount());
    }
    ColumnRoles roles = ColumnRoles.ofValues(table, true, child);
    if (!roles.hasRole(Role.LABEL)) {
      return Optional.empty();
    }
    List<LoadedImage> rows =
        ArrayDatasetReader.readTable(table, roles, DataPartition.UNSTATED, Optional.empty(), child);
    context.merge(child, true);
    Map<FileEntry, List<LoadedImage>> items = new HashMap<>();
    IntStream.range(0, files.size())
        .forEach(i ->
            items.put(
                files.get(i),
                renameItems(
                    files.get(i), rows.subList(ends.get(i), ends.get(i + 1)), Optional.empty())));
    return Optional.of(items);
  }

  private Contents readFile(FileEntry file, Settings detected) {
    LoadContext child = context.createChild(detected);
    try {
      return new Contents(
          ArrayDatasetReader.readImages(file.name(), List.of(file), Optional.empty(), child)
              .stream()
              .map(item ->
                  new LoadedImage(item.name(), context.store(item.image()), item.annotation()))
              .toList(),
          child);
    } catch (AmbiguousInputException e) {
      throw e;
    } catch (InvalidInputException e) {
      context.addSkippedFile(file.name(), ReadErrors.describeCause(e));
      return new Contents(List.of(), context.createChild(Settings.DEFAULTS));
    }
  }

  /** Names the items after their file. The columns of one recording are a group. */
  private List<LoadedImage> renameItems(
      FileEntry file, List<LoadedImage> items, Optional<CountAxis> axis) {
    LoadedImage first = items.getFirst();
    boolean isRecording =
        first.image().isSignal()
            && first.annotation().label().isEmpty()
            && (items.size() == 1 || axis.equals(Optional.of(CountAxis.LAST)));
    String group =
        isRecording && !context.getRequestedRoles().isDisabled(Role.GROUP) ? file.name() : "";
    return IntStream.range(0, items.size())
        .mapToObj(i ->
            new LoadedImage(
                items.size() == 1 ? file.name() : file.name() + ", number " + (i + 1),
                items.get(i).source(),
                items.get(i).annotation().withDefaultGroup(group)))
        .toList();
  }
}
