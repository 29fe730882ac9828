package org.kernelscope.data.source;

import com.google.errorprone.annotations.FormatMethod;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.function.IOFunction;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.ImageSource;

/** One load in progress: its options, its threads and its report. It is thread-safe. */
public final class LoadContext {
  private static final int BUFFER_SIZE = 1 << 16;
  private static final int MAX_WARNINGS = 20;

  private final Settings options;
  private final WorkerPool workers;
  private final CancellationToken cancellation;
  private final ProgressListener progress;
  private final RequestedRoles requestedRoles;
  private final Set<String> notes = new LinkedHashSet<>();
  private final NavigableSet<String> warnings = new TreeSet<>(NaturalOrder::compare);
  private final Map<String, String> skipped = new TreeMap<>(NaturalOrder::compare);
  private final Map<String, Role> roles = new LinkedHashMap<>();
  private final Optional<StreamingMode> streaming;
  private Settings resolvedSettings;
  private SourceFormat format = SourceFormat.UNKNOWN;
  private List<String> classOrder = List.of();

  public LoadContext(
      Settings options,
      WorkerPool workers,
      CancellationToken cancellation,
      ProgressListener progress) {
    this(
        options,
        workers,
        cancellation,
        progress,
        new RequestedRoles(options, Map.of()),
        Optional.empty());
  }

  /** Creates a context whose readers return images that are read on demand. */
  public LoadContext(
      Settings options,
      ExecutionContext execution,
      ProgressListener progress,
      StreamingMode streaming) {
    this(
        options,
        execution.workers(),
        execution.cancellation(),
        progress,
        new RequestedRoles(options, streaming.expected().roles()),
        Optional.of(streaming));
  }

  private LoadContext(
      Settings options,
      WorkerPool workers,
      CancellationToken cancellation,
      ProgressListener progress,
      RequestedRoles requestedRoles,
      Optional<StreamingMode> streaming) {
    this.streaming = streaming;
    this.options = options;
    this.workers = workers;
    this.cancellation = cancellation;
    this.progress = progress;
    this.requestedRoles = requestedRoles;
    resolvedSettings = options;
  }

  /** Creates a context with its own report, for one file among many. It shows no progress. */
  public LoadContext createChild(Settings detected) {
    var child =
        new LoadContext(
            options, workers, cancellation, ProgressListener.NONE, requestedRoles, streaming);
    child.resolvedSettings = detected;
    return child;
  }

  /** Adds a child's warnings and skipped lines and, if {@code withNotes}, its assumptions. */
  public synchronized void merge(LoadContext child, boolean withNotes) {
    child.warnings.forEach(warning -> addWarning("%s", warning));
    skipped.putAll(child.skipped);
    if (withNotes) {
      notes.addAll(child.notes);
      roles.putAll(child.roles);
      classOrder = child.classOrder;
      resolvedSettings = child.resolvedSettings;
    }
  }

  public Settings getOptions() {
    return options;
  }

  public <T> T get(Parameter<T> parameter) {
    return options.get(parameter);
  }

  /** Returns the given value, or else the one detected so far, which all partitions share. */
  public synchronized <T> T getResolved(Parameter<T> parameter) {
    return resolvedSettings.get(parameter);
  }

  public synchronized Settings getResolvedSettings() {
    return resolvedSettings;
  }

  public RequestedRoles getRequestedRoles() {
    return requestedRoles;
  }

  public boolean isStreaming() {
    return streaming.isPresent();
  }

  /** Returns the description of a model's training data, if the load is for that model. */
  public Optional<ExpectedInput> findExpectedInput() {
    return streaming.map(StreamingMode::expected);
  }

  /** Returns the file for decoded values, if the load is streaming. */
  public Optional<SpoolFile> findSpool() {
    return streaming.map(StreamingMode::spool);
  }

  /** Returns {@code image}, or its copy in the spool file if the load is streaming. */
  public ImageSource store(FloatImage image) {
    return findSpool().map(spool -> spool.store(image)).orElse(image);
  }

  /** Creates a list whose elements are computed now, or on demand if the load is streaming. */
  public <T> List<T> createList(int count, IntFunction<T> element) {
    List<T> view = new LazyList<>(count, element);
    return isStreaming() ? view : List.copyOf(view);
  }

  public synchronized void recordSize(Size2D size) {
    format = new SourceFormat(size, format.sampleRate());
  }

  public synchronized void recordSampleRate(double sampleRate) {
    format = new SourceFormat(format.size(), sampleRate);
  }

  /** Returns true if the rules that were added after release 1.0 are turned off. */
  public boolean isLegacy() {
    return get(DataParameters.LEGACY_READING);
  }

  /** Creates the exception that asks the user to choose among {@code values}. */
  public <V> AmbiguousInputException createQuestion(
      String ambiguity,
      Parameter<Optional<V>> parameter,
      List<V> values,
      Function<V, String> description) {
    return new AmbiguousInputException(ambiguity, options, parameter, values, description);
  }

  public void throwIfCancelled() {
    cancellation.throwIfCancelled();
  }

  /** Maps indices to results on all the workers, with progress. */
  public <T> List<T> map(String activity, int count, IntFunction<T> task) {
    var results = new AtomicReferenceArray<T>(count);
    var doneCount = new AtomicInteger();
    workers.forEach(
        count,
        cancellation,
        i -> {
          results.set(i, task.apply(i));
          int done = doneCount.incrementAndGet();
          if (done % Math.max(1, count / 200) == 0 || done == count) {
            progress.report(activity, (double) done / count);
          }
        });
    return IntStream.range(0, count).mapToObj(results::get).toList();
  }

  public FileType detectType(FileEntry file) {
    FileType type =
        FileType.detect(file, read(file, in -> in.readNBytes(FileType.SIGNATURE_LENGTH)));
    return type == FileType.OCTAVE && isLegacy() ? FileType.TEXT : type;
  }

  public byte[] readBytes(FileEntry file) {
    SizeLimits.requireArray(file.name(), (double) file.size(), 2);
    return read(file, InputStream::readAllBytes);
  }

  /** Decodes a file, gzipped or not, with progress. Any failure's message names the file. */
  public <T> T read(FileEntry file, IOFunction<InputStream, T> decoder) {
    try (var stored =
        new BufferedInputStream(
            new ProgressInputStream(file), Math.clamp(file.size(), 2, BUFFER_SIZE))) {
      stored.mark(2);
      boolean gzipped = stored.read() == 0x1f && stored.read() == 0x8b;
      stored.reset();
      try (var in =
          gzipped ? new BufferedInputStream(new GZIPInputStream(stored, BUFFER_SIZE)) : stored) {
        return decoder.apply(in);
      }
    } catch (IOException | RuntimeException e) {
      throw ReadErrors.wrapFailure(file.name(), e);
    }
  }

  /** Reports an assumption, in a short sentence with no full stop. */
  @FormatMethod
  public synchronized void addNote(String format, Object... arguments) {
    notes.add(String.format(Locale.ROOT, format, arguments));
  }

  /** Reports a change to the data that the user did not request. */
  @FormatMethod
  public synchronized void addWarning(String format, Object... arguments) {
    warnings.add(String.format(Locale.ROOT, format, arguments));
    if (warnings.size() > MAX_WARNINGS) {
      warnings.pollLast();
      notes.add("Only the first " + MAX_WARNINGS + " warnings are listed");
    }
  }

  /** Records and returns the reason, unless the file already has one, which is then returned. */
  public synchronized String addSkippedFile(String file, String reason) {
    return skipped.computeIfAbsent(file, _ -> reason);
  }

  public synchronized boolean isSkipped(String file) {
    return skipped.containsKey(file);
  }

  public synchronized void recordRole(String name, Role role) {
    roles.put(name, role);
  }

  public synchronized void forgetRole(String name) {
    roles.remove(name);
  }

  /** Records the detected value of a parameter, unless the user gave one. */
  public synchronized <V> void recordDetected(Parameter<Optional<V>> parameter, V value) {
    if (get(parameter).isEmpty()) {
      resolvedSettings = resolvedSettings.with(parameter, Optional.of(value));
    }
  }

  public synchronized void setClassOrder(List<String> classes) {
    classOrder = List.copyOf(classes);
  }

  public synchronized LoadReport createReport() {
    List<String> allNotes = new ArrayList<>(notes);
    for (Role role : List.of(Role.IDENTIFIER, Role.IGNORED)) {
      List<String> names = roles.keySet().stream().filter(name -> roles.get(name) == role).toList();
      if (!names.isEmpty()) {
        allNotes.add("Not part of the values (" + role + "): " + String.join(", ", names));
      }
    }
    allNotes.addAll(warnings);
    List<LoadReport.SkippedFile> files = new ArrayList<>();
    skipped.forEach((file, reason) -> files.add(new LoadReport.SkippedFile(file, reason)));
    return new LoadReport(
        allNotes,
        List.copyOf(warnings),
        files,
        new LinkedHashMap<>(roles),
        classOrder,
        resolvedSettings,
        format);
  }

  /** Lets a library's single long call report progress and be cancelled. */
  private final class ProgressInputStream extends FilterInputStream {
    private final FileEntry file;
    private long position;

    ProgressInputStream(FileEntry file) throws IOException {
      super(file.opener().get());
      this.file = file;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      throwIfCancelled();
      int count = super.read(buffer, offset, Math.min(length, 16 * BUFFER_SIZE));
      position += Math.max(0, count);
      if (position > 256L * BUFFER_SIZE) {
        progress.report(
            "Reading " + file.getFileName(), Math.min(1, (double) position / file.size()));
      }
      return count;
    }
  }
}
