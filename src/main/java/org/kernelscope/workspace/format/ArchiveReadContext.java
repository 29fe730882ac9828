package org.kernelscope.workspace.format;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.data.NpyArray;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.numeric.ImageStack;

/** Reads the arrays and resolves the paths that an {@link ArchiveWriteContext} wrote. */
public final class ArchiveReadContext {
  private final Path file;
  private final Function<String, byte[]> entryReader;
  private final Settings defaults;
  private final Map<Object, Object> sharedValues = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();

  /** Settings that the file omits take their values from {@code defaults}. */
  public ArchiveReadContext(Path file, Function<String, byte[]> entryReader, Settings defaults) {
    this.defaults = defaults;
    this.file = ArchiveWriteContext.toCanonicalPath(file.toFile());
    this.entryReader = entryReader;
  }

  /** Reads an array, and rejects one that contains NaN. */
  public NpyArray readArray(String name) {
    NpyArray array = NpyArray.read(name, new ByteArrayInputStream(entryReader.apply(name)));
    if (Arrays.stream(array.values()).anyMatch(Double::isNaN)) {
      throw new InvalidInputException(name + " contains NaN.");
    }
    return array;
  }

  /** Reads the values of an array that must have the given {@code shape}. */
  public double[] readValues(String name, int... shape) {
    NpyArray array = readArray(name);
    if (!Arrays.equals(array.shape(), shape)) {
      throw new InvalidInputException(
          name + " should have the shape " + Arrays.toString(shape) + ".");
    }
    return array.values();
  }

  public ImageStack readStack(String name) {
    NpyArray array = readArray(name);
    int[] shape = array.shape();
    double[] values = array.values();
    if (shape.length != 4
        || values.length == 0
        || !Arrays.stream(values).allMatch(value -> Math.abs(value) <= Float.MAX_VALUE)) {
      throw new InvalidInputException(
          name + " is not an image stack with 4 dimensions and finite values.");
    }
    float[][] images = new float[shape[0]][values.length / shape[0]];
    for (int i = 0; i < values.length; i++) {
      images[i / images[0].length][i % images[0].length] = (float) values[i];
    }
    return ImageStack.wrap(new Size2D(shape[1], shape[2]), shape[3], images);
  }

  /** Decodes a shared array once, and returns the same object for every later call. */
  public <T> T readSharedArray(String name, Class<T> type, Function<double[], T> decoder) {
    return computeShared(List.of(name, type), type, () -> decoder.apply(readArray(name).values()));
  }

  /** Computes a value once per archive for all equal values of {@code key}. */
  public <T> T computeShared(Object key, Class<T> type, Supplier<T> factory) {
    return type.cast(sharedValues.computeIfAbsent(key, _ -> factory.get()));
  }

  /** Returns the first instance that equals {@code value}, so that runs share large values. */
  public <T> T intern(T value, Class<T> type) {
    return computeShared(value, type, () -> value);
  }

  /** Records a problem that does not prevent the file from opening. */
  public void addWarning(String message) {
    warnings.add(message);
  }

  public List<String> getWarnings() {
    return List.copyOf(warnings);
  }

  public Settings decodeSettings(
      Map<String, String> texts, List<? extends Parameter<?>> parameters) {
    Map<String, String> resolved = new HashMap<>(texts);
    resolved.replaceAll((_, text) -> resolvePath(text));
    return SettingsCodec.read(
        Settings.DEFAULTS.withValuesFrom(parameters, defaults), resolved, parameters);
  }

  public DatasetReference decodeDataset(ArchiveWriteContext.DatasetReferenceDto data) {
    return new DatasetReference(
        data.name(),
        resolvePath(data.source()),
        decodeSettings(data.options(), DataParameters.ALL),
        data.hash());
  }

  private String resolvePath(String text) {
    return text.startsWith(ArchiveWriteContext.FILE_PREFIX)
        ? file.resolveSibling(text.substring(ArchiveWriteContext.FILE_PREFIX.length()))
            .normalize()
            .toString()
        : text;
  }
}
