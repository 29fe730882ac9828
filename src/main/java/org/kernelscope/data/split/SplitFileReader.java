package org.kernelscope.data.split;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.array.IndexArrays;
import org.kernelscope.data.format.ArrayFileReader;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.FileLister;
import org.kernelscope.data.source.FileType;
import org.kernelscope.data.source.LoadContext;

/** Reads splits from files that list the training images, the test images, or both. */
final class SplitFileReader {
  private SplitFileReader() {}

  /** Reads one file, or the first files of a directory in natural order. */
  static List<TrainTestSplit> read(Path path, Dataset dataset, int maxSplitCount) {
    try (var workers = new WorkerPool(1)) {
      var context =
          new LoadContext(
              Settings.DEFAULTS, workers, CancellationToken.NEVER, ProgressListener.NONE);
      Stream<FileEntry> files =
          Files.isDirectory(path)
              ? FileLister.listDirectory(path, 1, context).stream()
                  .filter(file -> context.detectType(file).getKind() == FileType.Kind.ARRAY)
              : Stream.of(FileEntry.of(path));
      List<TrainTestSplit> splits =
          files.limit(maxSplitCount).map(file -> read(file, dataset, context)).toList();
      if (splits.isEmpty()) {
        throw createError(
            "%s holds no split files: name the directory that contains the MAT or .npz files.",
            path);
      }
      return splits;
    }
  }

  private static TrainTestSplit read(FileEntry file, Dataset dataset, LoadContext context) {
    List<DataPartition> partitions =
        IndexArrays.read(file.name(), ArrayFileReader.read(file, context), dataset.count())
            .orElseThrow(() ->
                createError(
                    "%s is not a split file: it needs index arrays named trainIdx and testIdx.",
                    file.name()));
    var training = new BitSet();
    var test = new BitSet();
    for (int i = 0; i < partitions.size(); i++) {
      training.set(i, partitions.get(i) == DataPartition.TRAINING);
      test.set(i, partitions.get(i) == DataPartition.TEST);
    }
    return new TrainTestSplit(file.name(), training, test);
  }
}
