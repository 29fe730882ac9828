package org.kernelscope.data;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.ZipOutputStream;
import org.kernelscope.core.io.ZipEntries;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.numeric.ImageStack;

/** Saves a dataset as a NumPy {@code .npz}, which opens again as the same dataset. */
public final class NpzDatasetWriter {
  private NpzDatasetWriter() {}

  /**
   * Writes {@code images} (count, height, width[, channels]) and {@code names} and, where the
   * dataset has them, {@code labels} as indices into {@code classes}, {@code groups} and {@code
   * split}, which has the {@code partitions} of the images.
   */
  public static void write(
      OutputStream out,
      Dataset dataset,
      IntFunction<DataPartition> partitions,
      NpyCodec.DataType type,
      int compressionLevel)
      throws IOException {
    try (var zip = new ZipOutputStream(out)) {
      zip.setLevel(compressionLevel);
      ImageStack images = dataset.images();
      int length = dataset.getStoredValues(0).length;
      int[] shape = {images.count(), images.height(), images.width(), images.channels()};
      NpyCodec.write(
          startEntry(zip, "images"),
          type,
          Arrays.copyOf(shape, images.channels() == 1 ? 3 : 4),
          i -> dataset.getStoredValues((int) (i / length))[(int) (i % length)]);
      NpyCodec.write(startEntry(zip, "names"), mapImages(dataset, dataset::getImageName));
      if (dataset.labels().isPresent()) {
        Labels labels = dataset.labels().get();
        NpyCodec.write(
            startEntry(zip, "labels"),
            NpyCodec.DataType.INT32,
            new int[] {dataset.count()},
            i -> labels.of((int) i));
        NpyCodec.write(startEntry(zip, "classes"), labels.classes());
      }
      if (dataset.groups().isPresent()) {
        NpyCodec.write(
            startEntry(zip, "groups"), mapImages(dataset, dataset.groups().get()::getClassName));
      }
      if (IntStream.range(0, dataset.count())
          .anyMatch(i -> partitions.apply(i) != DataPartition.UNSTATED)) {
        NpyCodec.write(
            startEntry(zip, "split"),
            mapImages(dataset, i -> partitions.apply(i).name().toLowerCase(Locale.ROOT)));
      }
    }
  }

  private static List<String> mapImages(Dataset dataset, IntFunction<String> text) {
    return IntStream.range(0, dataset.count()).mapToObj(text).toList();
  }

  private static OutputStream startEntry(ZipOutputStream zip, String variable) throws IOException {
    return ZipEntries.start(zip, variable + ".npy");
  }
}
