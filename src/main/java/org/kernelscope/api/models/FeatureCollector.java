package org.kernelscope.api.models;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.data.source.SpoolFile;
import org.kernelscope.data.source.SpooledRows;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.model.kernels.NamedArray;

/** Collects the scored features in a temporary file, and writes them as one array. */
public final class FeatureCollector implements Consumer<PredictionBatch>, AutoCloseable {
  /** The extensions that select a format. */
  public static final List<String> EXTENSIONS = List.of("npy", "npz", "mat");

  private final SpoolFile spool = new SpoolFile();
  private final List<float[]> rows = new SpooledRows(spool);
  private final List<String> names = new ArrayList<>();
  private final List<String> labels = new ArrayList<>();

  @Override
  public void accept(PredictionBatch batch) {
    for (int i = 0; i < batch.items().size(); i++) {
      rows.add(batch.features().row(i));
      names.add(batch.items().get(i).name());
      labels.add(batch.items().get(i).annotation().label());
    }
  }

  /**
   * Writes {@code features} as (count, features). A .npz or .mat file also has {@code names} and,
   * if the data has them, {@code labels}.
   *
   * @param file the destination, whose extension is one of {@link #EXTENSIONS}
   * @throws InvalidInputException if the file cannot be written
   */
  public void write(Path file) {
    int length = rows.getFirst().length;
    List<NamedArray> arrays = new ArrayList<>();
    arrays.add(
        new NamedArray.Numbers(
            "features",
            NpyCodec.DataType.FLOAT32,
            List.of(rows.size(), length),
            i -> rows.get((int) (i / length))[(int) (i % length)]));
    arrays.add(new NamedArray.Strings("names", names));
    if (!labels.getFirst().isEmpty()) {
      arrays.add(new NamedArray.Strings("labels", labels));
    }
    ArrayWriter.write(file, arrays);
  }

  @Override
  public void close() {
    spool.close();
  }
}
