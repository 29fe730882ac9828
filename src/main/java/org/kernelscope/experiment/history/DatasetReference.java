package org.kernelscope.experiment.history;

import java.io.File;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.data.Dataset;

/**
 * Identifies a dataset and says how to load it again.
 *
 * @param source a built-in sample's name, or an absolute path
 * @param options the data options
 * @param hash the dataset's {@link Dataset#computeContentHash}
 */
public record DatasetReference(String name, String source, Settings options, String hash) {
  private static final Map<Dataset, String> HASH_CACHE =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** The first call for a {@code dataset} hashes every value. */
  public static DatasetReference of(String source, Settings options, Dataset dataset) {
    return new DatasetReference(dataset.name(), source, options, getHash(dataset))
        .withSource(source);
  }

  public DatasetReference withSource(String newSource) {
    String absoluteSource =
        BuiltInDataset.findBySource(newSource)
            .map(BuiltInDataset::source)
            .orElseGet(() -> new File(newSource).getAbsolutePath());
    return new DatasetReference(name, absoluteSource, options, hash);
  }

  /** Returns true if both have the same content hash and options, whatever their source paths. */
  public boolean isSameData(DatasetReference other) {
    return hash.equals(other.hash) && options.equals(other.options);
  }

  /** Returns true if {@code dataset} has this content hash. The first call hashes every value. */
  public boolean hasContentOf(Dataset dataset) {
    return hash.equals(getHash(dataset));
  }

  private static String getHash(Dataset dataset) {
    return HASH_CACHE.computeIfAbsent(dataset, Dataset::computeContentHash);
  }
}
