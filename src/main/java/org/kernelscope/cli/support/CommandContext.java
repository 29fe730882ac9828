package org.kernelscope.cli.support;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.ResultDirectory;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.source.FileEntry;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** One invocation of a command: its arguments, worker pool and progress output. */
public final class CommandContext implements AutoCloseable {
  private final ParseResult parseResult;
  private final PrintWriter errors;
  private final WorkerPool workers;
  private final ConsoleProgressBar progress;
  private final InterruptHandler interruptHandler;

  /** Each note, and whether it has been printed. */
  private final Map<String, Boolean> notes = new LinkedHashMap<>();

  private Optional<ResultDirectory> resultDirectory = Optional.empty();

  public CommandContext(ParseResult parseResult, PrintWriter errors, boolean interactive) {
    this.parseResult = parseResult;
    this.errors = errors;
    progress = new ConsoleProgressBar(errors, interactive);
    workers =
        get(CommandDefinition.THREADS).map(WorkerPool::new).orElseGet(WorkerPool::forAllProcessors);
    interruptHandler = new InterruptHandler();
  }

  public Optional<String> getOperand() {
    return getOperand(0);
  }

  public Optional<String> getOperand(int index) {
    return Optional.ofNullable(parseResult.matchedPositionalValue(index, null));
  }

  /** Returns every value specified for an option, in order. */
  public List<String> getRawValues(Parameter<?> parameter) {
    OptionSpec option = parseResult.matchedOption("--" + parameter.key());
    return option == null
        ? List.of()
        : option.typedValues().stream().map(Object::toString).toList();
  }

  public boolean isSpecified(Parameter<?> parameter) {
    return !getRawValues(parameter).isEmpty();
  }

  /** Returns the last value specified, or the default. */
  public <T> T get(Parameter<T> parameter) {
    try {
      return isSpecified(parameter)
          ? parameter.parse(getRawValues(parameter).getLast())
          : parameter.defaultValue();
    } catch (InvalidInputException e) {
      throw new InvalidInputException("--" + parameter.key() + ": " + e.getMessage(), e);
    }
  }

  /**
   * Returns {@code base} with the seed, and with each of these parameters that was specified, in
   * list order.
   */
  public Settings getSettings(
      Settings base, Settings.UpdateRule rule, List<? extends Parameter<?>> parameters) {
    Settings settings = base.with(Parameter.SEED, get(Parameter.SEED));
    for (Parameter<?> parameter : parameters) {
      settings = applyOption(settings, rule, parameter);
    }
    return settings;
  }

  /** Returns the data options. */
  public Settings getDataSettings() {
    return getSettings(Settings.DEFAULTS, Settings::with, DataParameters.ALL)
        .withValueFrom(Parameter.SEED, Settings.DEFAULTS);
  }

  /** Loads the operand, prints the reader's warnings, and adds its assumptions to the notes. */
  public DataSource openData() {
    return openData(getOperand().orElseThrow(), getDataSettings());
  }

  /** As {@link #openData()}, for any source and options. */
  public DataSource openData(String source, Settings options) {
    var data = DataSource.open(source, options, getExecutionContext(), progress);
    data.listNotes().forEach(this::addNote);
    data.dataset().warnings().forEach(this::printWarning);
    return data;
  }

  /** Checks and locks the directory that {@code option} names, until this context is closed. */
  public Optional<ResultDirectory> openResultDirectory(
      Parameter<Optional<String>> option, List<String> fileNames) {
    resultDirectory =
        get(option)
            .map(path ->
                ResultDirectory.open(Path.of(path), fileNames, get(CommandDefinition.FORCE)));
    return resultDirectory;
  }

  /** As {@link #openResultDirectory}, for a command that requires the option. */
  public ResultDirectory requireResultDirectory(
      Parameter<Optional<String>> option, List<String> fileNames) {
    return openResultDirectory(option, fileNames)
        .orElseThrow(
            () -> new InvalidInputException("Specify an output directory with --out DIR."));
  }

  /**
   * Runs {@code computation}, which passes each partial result to the consumer that it receives.
   * After Ctrl-C, returns the last of those, or throws {@link CancellationException} if there is
   * none.
   */
  public <T> T runInterruptibly(Function<Consumer<T>, T> computation) {
    var latest = new AtomicReference<Optional<T>>(Optional.empty());
    try {
      return computation.apply(partial -> latest.set(Optional.of(partial)));
    } catch (CancellationException e) {
      T partial = Objects.requireNonNull(latest.get()).orElseThrow(() -> e);
      printWarning("Interrupted: the result is incomplete.");
      resultDirectory.ifPresent(ResultDirectory::markIncomplete);
      return partial;
    }
  }

  public boolean isInterrupted() {
    return interruptHandler.isCancelled();
  }

  /** Adds an assumption or a warning to the output's notes. */
  public void addNote(String message) {
    notes.putIfAbsent(message, false);
  }

  /** Adds the result directory and the notes to {@code output}, and formats it as text or JSON. */
  public String formatOutput(CommandOutput output) {
    resultDirectory.ifPresent(directory -> {
      output.addField("Written to", directory.getDestination().toString());
      directory
          .getBackup()
          .ifPresent(file -> printWarning("The earlier workspace is kept as " + file + "."));
    });
    String unprinted =
        notes.keySet().stream()
            .filter(note -> !notes.getOrDefault(note, false))
            .collect(Collectors.joining(System.lineSeparator()));
    if (!unprinted.isEmpty()) {
      output.addParagraph(unprinted);
    }
    return get(CommandDefinition.JSON)
        ? output.putJsonIfAbsent("notes", notes.keySet()).toJson()
        : output.toText();
  }

  /** Prints a message to standard error at once, and adds it to the notes. */
  public void printWarning(String message) {
    notes.put(message, true);
    progress.clear();
    errors.println(message);
  }

  /** Returns the worker pool, with a token that Ctrl-C cancels. */
  public ExecutionContext getExecutionContext() {
    return new ExecutionContext(workers, interruptHandler);
  }

  /** Returns {@code file}, after checking that it is writable and either new or replaceable. */
  public Path checkOutputFile(Path file) {
    ResultDirectory.checkFile(file, get(CommandDefinition.FORCE));
    return file;
  }

  /** Returns the file that {@code option} names, after checking it and its extension. */
  public Optional<Path> findOutputFile(
      Parameter<Optional<String>> option, List<String> extensions) {
    return get(option)
        .map(Path::of)
        .map(file -> {
          if (!extensions.contains(FileEntry.of(file).getExtension())) {
            throw new InvalidInputException(
                "--%s: %s must end in .%s."
                    .formatted(option.key(), file, String.join(" or .", extensions)));
          }
          return checkOutputFile(file);
        });
  }

  public ProgressListener getProgressListener() {
    return progress;
  }

  @Override
  public void close() {
    try (interruptHandler;
        workers) {
      progress.clear();
      resultDirectory.ifPresent(ResultDirectory::close);
    }
  }

  private <T> Settings applyOption(
      Settings settings, Settings.UpdateRule rule, Parameter<T> parameter) {
    return isSpecified(parameter) ? rule.apply(settings, parameter, get(parameter)) : settings;
  }
}
