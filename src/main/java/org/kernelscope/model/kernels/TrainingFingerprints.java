package org.kernelscope.model.kernels;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.Dataset;
import org.kernelscope.numeric.ImageStack;

/**
 * Content hashes of the images that a kernel bank was trained on, which identify them in any file
 * and any order, and after rescaling, resizing or tiling. Release 1.0.0 stored hashes of the exact
 * values, which are still checked.
 */
public final class TrainingFingerprints {
  public static final TrainingFingerprints EMPTY = new TrainingFingerprints(DoubleStream.empty());

  private static final long HASH_MULTIPLIER = 0x9e3779b97f4a7c15L;

  /** Sorted. Each hash has 53 bits, which a double represents exactly. */
  private final double[] fingerprints;

  /**
   * Creates a set of stored hashes.
   *
   * @param fingerprints the hashes, in any order
   */
  public TrainingFingerprints(DoubleStream fingerprints) {
    // DoubleStream.distinct would box every value into a hash set.
    double[] sorted = fingerprints.sorted().toArray();
    this.fingerprints =
        IntStream.range(0, sorted.length)
            .filter(i -> i == 0 || Double.compare(sorted[i - 1], sorted[i]) != 0)
            .mapToDouble(i -> sorted[i])
            .toArray();
  }

  /**
   * Hashes images.
   *
   * @param dataset the dataset
   * @param indices the training images
   * @return their fingerprints
   */
  public static TrainingFingerprints of(Dataset dataset, int... indices) {
    return new TrainingFingerprints(
        IntStream.of(indices)
            .mapToObj(dataset::computeFingerprints)
            .flatMapToDouble(LongStream::asDoubleStream));
  }

  /** {@return a copy of the hashes, sorted} */
  public double[] toArray() {
    return fingerprints.clone();
  }

  /** {@return the hashes as the metadata file stores them} */
  public List<Long> toList() {
    return Arrays.stream(fingerprints).mapToObj(hash -> (long) hash).toList();
  }

  /** {@return the number of distinct hashes} */
  public int size() {
    return fingerprints.length;
  }

  /**
   * Combines two sets.
   *
   * @param other the other set
   * @return the images in either
   */
  public TrainingFingerprints union(TrainingFingerprints other) {
    if (other.size() == 0 || equals(other)) {
      return this;
    }
    return new TrainingFingerprints(
        DoubleStream.concat(Arrays.stream(fingerprints), Arrays.stream(other.fingerprints)));
  }

  /**
   * Rejects test images that are in this set. A test image that is duplicated in the training set
   * is exempt, since any bank would be trained on it.
   *
   * @param dataset the dataset
   * @param trainIndices the training set
   * @param testIndices the test set
   * @throws InvalidInputException if a test image is in this set
   */
  public void checkNoLeakage(Dataset dataset, int[] trainIndices, int[] testIndices) {
    if (size() == 0) {
      return;
    }
    var exempt =
        new TrainingFingerprints(
            IntStream.of(trainIndices).boxed().flatMapToDouble(i -> computeAllHashes(dataset, i)));
    long leakedCount =
        IntStream.of(testIndices)
            .filter(i ->
                computeAllHashes(dataset, i)
                    .anyMatch(hash -> contains(hash) && !exempt.contains(hash)))
            .count();
    if (leakedCount > 0) {
      throw new InvalidInputException(
          "The initial kernels were trained on %s of the %s, which would inflate the test accuracy. Use the split and split seed that they were trained with and one repeat, or start from the seed."
              .formatted(
                  NumberFormats.formatInteger(leakedCount),
                  NumberFormats.formatCount(testIndices.length, "test image")));
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TrainingFingerprints that
        && Arrays.equals(fingerprints, that.fingerprints);
  }

  @Override
  public int hashCode() {
    return size() == 0 ? 0 : size() ^ Double.hashCode(fingerprints[0]);
  }

  private boolean contains(double fingerprint) {
    return Arrays.binarySearch(fingerprints, fingerprint) >= 0;
  }

  private static DoubleStream computeAllHashes(Dataset dataset, int image) {
    return DoubleStream.concat(
        dataset.computeFingerprints(image).asDoubleStream(),
        DoubleStream.of(computeExactHash(dataset.images(), image)));
  }

  /** The hash in the files of release 1.0.0, so this function must never change. */
  private static double computeExactHash(ImageStack images, int imageIndex) {
    long hash = 0;
    for (float value : images.copyImage(imageIndex)) {
      hash = (Long.rotateLeft(hash, 23) + Float.floatToIntBits(value) + 1) * HASH_MULTIPLIER;
    }
    return (double) (hash >>> 11);
  }
}
