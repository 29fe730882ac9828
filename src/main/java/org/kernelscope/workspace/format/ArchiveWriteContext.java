package org.kernelscope.workspace.format;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.File;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.data.NpyArray;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.numeric.ImageStack;

/** Collects the arrays of one archive's sections, and makes file paths relative to the archive. */
public final class ArchiveWriteContext {
  /** Marks a saved value as a path relative to the workspace's directory, with forward slashes. */
  static final String FILE_PREFIX = "file:";

  private final Path directory;
  private final String prefix;
  private final Map<String, AtomicFileWriter.ContentWriter> arrays;
  private final Map<Object, String> sharedEntryNames;
  private final Map<String, String> relativePaths = new HashMap<>();

  /** A {@link DatasetReference} in JSON. */
  public record DatasetReferenceDto(
      @JsonProperty("name") String name,
      @JsonProperty("source") String source,
      @JsonProperty("options") Map<String, String> options,
      @JsonProperty("hash") String hash) {}

  public ArchiveWriteContext(Path file) {
    this(
        toCanonicalPath(file.toAbsolutePath().resolveSibling("").toFile()),
        "",
        new LinkedHashMap<>(),
        new HashMap<>());
  }

  private ArchiveWriteContext(
      Path directory,
      String prefix,
      Map<String, AtomicFileWriter.ContentWriter> arrays,
      Map<Object, String> sharedEntryNames) {
    this.sharedEntryNames = sharedEntryNames;
    this.directory = directory;
    this.prefix = prefix;
    this.arrays = arrays;
  }

  /** Returns a context that adds entries under {@code name/}, for a section nested in another. */
  public ArchiveWriteContext withPrefix(String name) {
    return new ArchiveWriteContext(directory, prefix + name + "/", arrays, sharedEntryNames);
  }

  /** Adds the entry {@code name.npy} and returns its full name. */
  public String addArray(String name, double[] values, int... shape) {
    arrays.put(prefix + name + ".npy", out -> NpyArray.write(out, values, shape));
    return prefix + name + ".npy";
  }

  /** Adds a stack as float32 (count, height, width, channels). */
  public String addStack(String name, ImageStack stack) {
    arrays.put(
        prefix + name + ".npy",
        out -> {
          var values = FloatBuffer.allocate((int) stack.pixelCount() * stack.channels());
          IntStream.range(0, stack.count()).forEach(i -> values.put(stack.copyImage(i)));
          NpyArray.write(
              out, values.array(), stack.count(), stack.height(), stack.width(), stack.channels());
        });
    return prefix + name + ".npy";
  }

  /**
   * Adds an array once per archive for all equal values of {@code key}, and returns its entry name.
   * {@code values} is called only while that entry is written. Without a {@code shape} it is a
   * vector.
   */
  public String addSharedArray(String kind, Object key, Supplier<double[]> values, int... shape) {
    return sharedEntryNames.computeIfAbsent(
        key,
        _ -> {
          String name = kind + "/" + (sharedEntryNames.size() + 1) + ".npy";
          arrays.put(
              name,
              out -> {
                double[] array = values.get();
                NpyArray.write(out, array, shape.length == 0 ? new int[] {array.length} : shape);
              });
          return name;
        });
  }

  /** Like {@link SettingsCodec#write}, with the values that name files made relative. */
  public Map<String, String> encodeSettings(
      Settings settings, List<? extends Parameter<?>> parameters) {
    Map<String, String> texts = SettingsCodec.write(settings, parameters);
    for (Parameter<?> parameter : parameters) {
      if (isStringParameter(parameter) && !settings.get(parameter).equals(Optional.empty())) {
        var file = new File(settings.toText(parameter));
        if (file.isAbsolute()
            || file.isFile()
            || (file.isDirectory() && parameter.equals(DataParameters.SPLIT))) {
          texts.put(parameter.key(), relativize(file.getPath()));
        }
      }
    }
    return texts;
  }

  public DatasetReferenceDto encodeDataset(DatasetReference reference) {
    String source =
        BuiltInDataset.findBySource(reference.source()).isPresent()
            ? reference.source()
            : relativize(reference.source());
    return new DatasetReferenceDto(
        reference.name(),
        source,
        encodeSettings(reference.options(), DataParameters.ALL),
        reference.hash());
  }

  /** Returns the entries in insertion order. */
  public Map<String, AtomicFileWriter.ContentWriter> getArrays() {
    return arrays;
  }

  private static boolean isStringParameter(Parameter<?> parameter) {
    return parameter.type() instanceof ParameterType.StringType
        || parameter.type() instanceof ParameterType.OptionalType<?>(ParameterType.StringType _);
  }

  private String relativize(String location) {
    return relativePaths.computeIfAbsent(
        location,
        _ -> {
          Path path = toCanonicalPath(new File(location));
          boolean sameDrive = directory.getRoot().equals(path.getRoot());
          return FILE_PREFIX
              + (sameDrive ? directory.relativize(path) : path)
                  .toString()
                  .replace(File.separatorChar, '/');
        });
  }

  /** Resolves symbolic links, so that ".." in a relative path is unambiguous. */
  static Path toCanonicalPath(File file) {
    try {
      return file.getCanonicalFile().toPath();
    } catch (IOException _) {
      return file.getAbsoluteFile().toPath();
    }
  }
}
