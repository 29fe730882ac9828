package org.kernelscope.data;

import static org.kernelscope.core.NumberFormats.formatCount;
import static org.kernelscope.data.source.ReadErrors.createError;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.array.ArrayDatasetReader;
import org.kernelscope.data.directory.DirectoryDatasetReader;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.preprocess.ImagePreprocessor;
import org.kernelscope.data.preprocess.ValuePreprocessor;
import org.kernelscope.data.source.ArchiveReader;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.FileLister;
import org.kernelscope.data.source.FileType;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadReport;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.ReadErrors;

/** Opens datasets: identifies a source, reads it, and prepares its images for learning. */
public final class DatasetLoader {
  private DatasetLoader() {}

  /**
   * Opens a file, a directory or a built-in sample.
   *
   * @param source a path, or the {@link BuiltInDataset#source} of a sample
   * @param options values for {@link DataParameters}
   * @throws InvalidInputException if the source cannot be read; an {@link AmbiguousInputException}
   *     if an option must select one of several interpretations
   */
  public static Dataset open(
      String source,
      Settings options,
      WorkerPool workers,
      CancellationToken cancellation,
      ProgressListener progress) {
    var context = new LoadContext(options, workers, cancellation, progress);
    return read(source, context, (name, items) -> createDataset(name, items, context));
  }

  /**
   * Reads a source, and passes its name and its items to {@code consumer}. Items that are read on
   * demand are valid during that call.
   */
  static <T> T read(
      String source, LoadContext context, BiFunction<String, List<LoadedImage>, T> consumer) {
    Optional<BuiltInDataset> sample = BuiltInDataset.findBySource(source);
    if (sample.isPresent()) {
      String title = sample.get().title();
      return consumer.apply(title, validate(title, sample.get().read(context), context));
    }
    Path path = FileLister.findExistingPath(source).orElseThrow(() -> createNotFoundError(source));
    String name =
        FileLister.normalizePath(
            Objects.toString(path.toAbsolutePath().normalize().getFileName(), source));
    try {
      return read(
          path, name, context, items -> consumer.apply(name, validate(name, items, context)));
    } catch (OutOfMemoryError e) {
      throw ReadErrors.wrapFailure(source, e);
    }
  }

  private static <T> T read(
      Path path, String name, LoadContext context, Function<List<LoadedImage>, T> consumer) {
    Function<List<FileEntry>, T> readFiles =
        files -> consumer.apply(DirectoryDatasetReader.read(name, files, context));
    if (Files.isDirectory(path)) {
      return readFiles.apply(FileLister.listDirectory(path, Integer.MAX_VALUE, context));
    }
    FileEntry file = FileEntry.of(path);
    FileType type = context.detectType(file);
    return switch (type.getKind()) {
      case IMAGE, AUDIO -> readFiles.apply(List.of(file));
      case ARRAY, TABLE -> consumer.apply(ArrayDatasetReader.read(path, type, context));
      case ARCHIVE ->
          type == FileType.TAR
              ? ArchiveReader.readTar(file, context, readFiles)
              : ArchiveReader.readZip(file, context, readFiles);
      case UNSUPPORTED -> throw createError("%s cannot be read: %s.", name, type.getSkipReason());
    };
  }

  private static List<LoadedImage> validate(
      String name, List<LoadedImage> items, LoadContext context) {
    if (items.isEmpty()) {
      throw createEmptyError(name, context.createReport().skipped());
    }
    context.getRequestedRoles().requireAllMatched(name);
    return dropUnlabeled(items, context);
  }

  private static Dataset createDataset(String name, List<LoadedImage> items, LoadContext context) {
    context.recordSize(
        ImagePreprocessor.findModalSize(
            items.stream().map(item -> item.image().extent()).toList()));
    List<LoadedImage> stored = ImagePreprocessor.apply(name, completeGroups(items), context);
    List<LoadedImage> prepared =
        ValuePreprocessor.apply(
            stored, ValuePreprocessor.listDefaultTrainingIndices(stored), context);
    return new Dataset(name, stored, prepared, context.getOptions(), context.createReport());
  }

  /** Drops unlabelled images if others have labels. */
  private static List<LoadedImage> dropUnlabeled(List<LoadedImage> items, LoadContext context) {
    Predicate<LoadedImage> isLabeled = item -> !item.annotation().label().isEmpty();
    long labeledCount = items.stream().filter(isLabeled).count();
    if (labeledCount == 0 || labeledCount == items.size()) {
      return items;
    }
    context.addWarning(
        "Left out %s with no class; --labels none keeps them",
        formatCount(items.size() - labeledCount, "image"));
    return items.stream().filter(isLabeled).toList();
  }

  /** Gives each ungrouped image its own group, if others have groups. */
  private static List<LoadedImage> completeGroups(List<LoadedImage> items) {
    return items.stream().allMatch(item -> item.annotation().group().isEmpty())
        ? items
        : items.stream()
            .map(item -> item.withAnnotation(item.annotation().withDefaultGroup(item.name())))
            .toList();
  }

  /** Names a file with the most frequent reason, other than that its format is unknown. */
  static InvalidInputException createEmptyError(String name, List<LoadReport.SkippedFile> skipped) {
    Map<String, Integer> counts = new HashMap<>();
    skipped.forEach(file -> counts.merge(file.reason(), 1, Integer::sum));
    counts.remove(FileType.UNKNOWN.getSkipReason());
    return skipped.stream()
        .max(Comparator.comparing(file -> counts.getOrDefault(file.reason(), 0)))
        .map(file ->
            createError(
                "%s%s cannot be read: %s.",
                skipped.size() == 1 ? "" : name + " holds no data that can be read. ",
                file.file(),
                file.reason()))
        .orElse(createError("%s holds no images or signals.", name));
  }

  private static InvalidInputException createNotFoundError(String source) {
    List<String> samples = Stream.of(BuiltInDataset.values()).map(BuiltInDataset::source).toList();
    return source.startsWith(BuiltInDataset.SOURCE_PREFIX)
        ? createError("There is no %s; the samples are %s.", source, String.join(", ", samples))
        : createError(
            "There is no file or directory “%s”.%s", source, ErrorMessages.getLocaleHint(source));
  }
}
