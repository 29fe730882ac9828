package org.kernelscope.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.preprocess.Preprocessing;
import org.kernelscope.data.preprocess.ValuePreprocessor;
import org.kernelscope.data.preprocess.ValueRange;
import org.kernelscope.data.source.Annotation;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadReport;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.RequestedRoles;
import org.kernelscope.numeric.ImageFingerprint;
import org.kernelscope.numeric.ImageStack;

/** An immutable set of images or signals of one size, with their labels, groups and partitions. */
public final class Dataset {

  private final String name;
  private final ImageStack images;
  private final List<LoadedImage> items;
  private final List<LoadedImage> storedItems;
  private final Optional<Labels> labels;
  private final Optional<Labels> groups;
  private final int[] firstDuplicateIndices;
  private final boolean preprocessed;
  private final Settings options;
  private final LoadReport report;
  private int[] lastTrainingIndices = {};
  private ImageStack lastFittedImages;

  /**
   * Creates a dataset from items that all have the same size and channel count.
   *
   * @param storedItems the items with their values as they were read
   * @param items the same items after outlier clipping and channel scaling
   * @param options the data options as the user specified them
   */
  public Dataset(
      String name,
      List<LoadedImage> storedItems,
      List<LoadedImage> items,
      Settings options,
      LoadReport report) {
    this.options = options;
    this.name = name;
    this.storedItems = List.copyOf(storedItems);
    this.items = List.copyOf(items);
    this.report = report;
    images = toStack(items);
    lastFittedImages = images;
    preprocessed =
        IntStream.range(0, items.size())
            .anyMatch(i ->
                !Arrays.equals(storedItems.get(i).image().values(), items.get(i).image().values()));
    labels =
        collectColumn(Annotation::label).map(names -> Labels.fromNames(names, report.classOrder()));
    groups = collectColumn(Annotation::group).map(Labels::fromNames);
    Map<FloatImage, Integer> firstIndexByImage = HashMap.newHashMap(items.size());
    firstDuplicateIndices =
        IntStream.range(0, items.size())
            .map(i -> firstIndexByImage.computeIfAbsent(items.get(i).image(), _ -> i))
            .toArray();
  }

  /** A dataset made in memory. {@code labels} has a class name for each image, or is empty. */
  public static Dataset of(String name, ImageStack images, List<String> labels) {
    List<LoadedImage> items =
        IntStream.range(0, images.count())
            .mapToObj(i ->
                new LoadedImage(
                    "Image " + (i + 1),
                    new FloatImage(images.extent(), images.channels(), images.copyImage(i)),
                    new Annotation(
                        labels.isEmpty() ? "" : labels.get(i), "", DataPartition.UNSTATED)))
            .toList();
    return new Dataset(name, items, items, Settings.DEFAULTS, LoadReport.of(List.of()));
  }

  /** The name of the file or directory, or the sample's title. */
  public String name() {
    return name;
  }

  /**
   * The images after outlier clipping and channel scaling, for display and for use with no split.
   */
  public ImageStack images() {
    return images;
  }

  /**
   * Returns all the images, with any outlier range and channel scales measured on the training
   * images alone, so that no test image affects a training value.
   */
  public synchronized ImageStack fitImages(int[] trainingIndices) {
    if (preprocessed && !Arrays.equals(trainingIndices, lastTrainingIndices)) {

      lastFittedImages =
          toStack(ValuePreprocessor.apply(storedItems, trainingIndices, createContext()));
      lastTrainingIndices = trainingIndices.clone();
    }
    return lastFittedImages;
  }

  /** Returns the conversion that gives new data the form of {@link #fitImages}. */
  public Preprocessing fitPreprocessing(int[] trainingIndices) {
    int[] measuredIndices =
        preprocessed ? trainingIndices : ValuePreprocessor.listDefaultTrainingIndices(storedItems);
    return new Preprocessing(
        images.extent(),
        images.channels(),
        report.format(),
        Settings.DEFAULTS.withValuesFrom(Preprocessing.INHERITED_PARAMETERS, resolvedSettings()),
        RequestedRoles.listNamedRoles(options),
        ValuePreprocessor.fit(storedItems, measuredIndices, createContext()),
        ValueRange.fit(
            IntStream.of(trainingIndices).mapToObj(i -> storedItems.get(i).image()).toList()));
  }

  /** Returns the training images alone, preprocessed as by {@link #fitImages}. */
  public ImageStack selectTrainingImages(int[] trainingIndices) {
    return fitImages(trainingIndices).select(trainingIndices);
  }

  /** Returns an image's values as they were read. The caller must not change them. */
  float[] getStoredValues(int image) {
    return storedItems.get(image).image().values();
  }

  /**
   * Returns the {@link ImageFingerprint} of an image's stored values and, if preprocessing changed
   * them, of its source, which all tiles and sizes of that source share.
   */
  public LongStream computeFingerprints(int image) {
    LoadedImage item = storedItems.get(image);
    return LongStream.of(ImageFingerprint.of(item.image().values()), item.fingerprint())
        .filter(hash -> hash != 0);
  }

  public int count() {
    return images.count();
  }

  public Optional<Labels> labels() {
    return labels;
  }

  /** Groups of images that no split separates, such as a patient's images or a slide's tiles. */
  public Optional<Labels> groups() {
    return groups;
  }

  /** Returns an image's file name, or its array name and index. */
  public String getImageName(int image) {
    return items.get(image).name();
  }

  /** Returns the partition (training, validation or test) that the source assigns to an image. */
  public DataPartition getPartition(int image) {
    return items.get(image).annotation().partition();
  }

  /**
   * Returns the index of the first image identical to {@code image}, which may be {@code image}.
   */
  public int getFirstDuplicateIndex(int image) {
    return firstDuplicateIndices[image];
  }

  /** Counts the images that are identical to an earlier image. */
  public int countDuplicates() {
    return (int) IntStream.range(0, count()).filter(i -> firstDuplicateIndices[i] != i).count();
  }

  /** Short sentences, with no full stop, on what was read and decided. */
  public List<String> notes() {
    return report.notes();
  }

  /** The warnings that every front end shows: modified images and skipped files. */
  public List<String> warnings() {
    return report.summarizeWarnings();
  }

  public LoadReport report() {
    return report;
  }

  public List<LoadReport.SkippedFile> skipped() {
    return report.skipped();
  }

  /** The role of each column, variable or set of files, by the name that the options use. */
  public Map<String, Role> roles() {
    return report.roles();
  }

  /** The given options, plus the detected values of the automatic ones. */
  public Settings resolvedSettings() {
    return report.resolvedSettings();
  }

  /**
   * Computes a hexadecimal SHA-256 of the values, labels, groups and partitions. File names are
   * excluded. It reads every value, so callers should cache the result.
   */
  public String computeContentHash() {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("SHA-256 is unavailable", e);
    }
    digest.update(
        ByteBuffer.allocate(12)
            .putInt(images.height())
            .putInt(images.width())
            .putInt(images.channels())
            .flip());
    var bytes =
        ByteBuffer.allocate(Float.BYTES * items.getFirst().image().values().length)
            .order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < count(); i++) {
      LoadedImage item = items.get(i);
      bytes.asFloatBuffer().put(item.image().values());
      digest.update(bytes.array());
      int group = groups.isPresent() ? groups.get().of(i) : -1;
      digest.update(
          (item.annotation().label() + "\0" + group + "\0" + getPartition(i) + "\0")
              .getBytes(StandardCharsets.UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private LoadContext createContext() {
    return new LoadContext(
        options,
        ExecutionContext.SEQUENTIAL.workers(),
        CancellationToken.NEVER,
        ProgressListener.NONE);
  }

  private static ImageStack toStack(List<LoadedImage> items) {
    FloatImage first = items.getFirst().image();
    return ImageStack.wrap(
        first.extent(),
        first.channels(),
        items.stream().map(item -> item.image().values()).toArray(float[][]::new));
  }

  private Optional<List<String>> collectColumn(Function<Annotation, String> field) {
    List<String> entries = items.stream().map(LoadedImage::annotation).map(field).toList();
    return entries.contains("") ? Optional.empty() : Optional.of(entries);
  }
}
