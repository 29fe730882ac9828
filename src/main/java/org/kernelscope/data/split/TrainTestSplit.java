package org.kernelscope.data.split;

import java.util.BitSet;
import java.util.Objects;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.options.DataParameters;

/** The training set and the test set, as ascending indices into a dataset. */
public final class TrainTestSplit {
  private final String name;
  private final BitSet training;
  private final BitSet test;
  private final int seed;

  TrainTestSplit(String name, BitSet training, BitSet test) {
    this(name, training, test, DataParameters.SPLIT_SEED.defaultValue());
  }

  private TrainTestSplit(String name, BitSet training, BitSet test, int seed) {
    this.seed = seed;
    this.name = name;
    this.training = training;
    this.test = test;
  }

  /** A description of its origin, such as "70 % for training", "5 per class" or a file name. */
  public String name() {
    return name;
  }

  /** The seed of the cross-validation folds within the training set. */
  public int seed() {
    return seed;
  }

  TrainTestSplit withSeed(int newSeed) {
    return new TrainTestSplit(name, training, test, newSeed);
  }

  public int[] training() {
    return training.stream().toArray();
  }

  public int[] test() {
    return test.stream().toArray();
  }

  public boolean isTraining(int image) {
    return training.get(image);
  }

  public boolean isTest(int image) {
    return test.get(image);
  }

  /**
   * How many test images are identical to a training image. A random split has none; a published
   * one is kept as it is, so that results can be compared.
   */
  public int countLeaks(Dataset dataset) {
    var trainingOriginals = new BitSet();
    training.stream().map(dataset::getFirstDuplicateIndex).forEach(trainingOriginals::set);
    return (int)
        test.stream().map(dataset::getFirstDuplicateIndex).filter(trainingOriginals::get).count();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TrainTestSplit split
        && training.equals(split.training)
        && test.equals(split.test);
  }

  @Override
  public int hashCode() {
    return Objects.hash(training, test);
  }
}
