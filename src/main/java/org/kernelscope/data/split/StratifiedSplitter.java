package org.kernelscope.data.split;

import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.Labels;

/** Draws stratified random splits that never separate a component of {@link ImageGroups}. */
final class StratifiedSplitter {
  private final Dataset dataset;
  private final ImageGroups groups;
  private final int[] classSizes;

  StratifiedSplitter(Dataset dataset) {
    this.dataset = dataset;
    groups = new ImageGroups(dataset, IntStream.range(0, dataset.count()).toArray());
    classSizes = dataset.labels().map(Labels::counts).orElse(new int[] {dataset.count()});
  }

  /** Throws if a class cannot be in both the training set and the test set. */
  void requireSplittable() {
    int[] componentCounts = groups.countComponentsByClass();
    for (int label = 0; label < classSizes.length; label++) {
      if (classSizes[label] == 1) {
        throw new InvalidInputException(
            describeClass(label)
                + " has only one image, so it cannot be in both the training set and the test set.");
      }
      if (componentCounts[label] == 1) {
        throw new InvalidInputException(
            describeClass(label)
                + " cannot be in both the training set and the test set, because its images are all "
                + (dataset.groups().isPresent()
                    ? "in one group: add more, or use --groups none."
                    : "identical."));
      }
    }
  }

  /** Approximates {@code fraction} of each class, and keeps each class in both sets if possible. */
  TrainTestSplit splitByFraction(double fraction, SplittableRandom random) {
    var trainingCounts = new int[classSizes.length];
    var training = new BitSet();
    var test = new BitSet();
    for (int[] component : groups.shuffleComponents(random)) {
      long gain = 0;
      boolean startsClass = false;
      boolean exhaustsClass = false;
      for (var classCount : groups.countByClass(component).entrySet()) {
        int label = classCount.getKey();
        long deficit = Math.round(fraction * classSizes[label]) - trainingCounts[label];
        gain += Math.abs(deficit) - Math.abs(deficit - classCount.getValue());
        startsClass |= trainingCounts[label] == 0;
        exhaustsClass |=
            trainingCounts[label] > 0
                && trainingCounts[label] + classCount.getValue() == classSizes[label];
      }
      boolean isTraining = startsClass || (gain > 0 && !exhaustsClass);
      for (int image : component) {
        (isTraining ? training : test).set(image);
        trainingCounts[groups.getClassIndex(image)] += isTraining ? 1 : 0;
      }
    }
    return new TrainTestSplit(
        NumberFormats.formatRounded(100 * fraction, 4) + " % for training", training, test);
  }

  /**
   * Takes exactly {@code count} per class. A training component's surplus images are in neither
   * set.
   */
  TrainTestSplit splitByCount(int count, SplittableRandom random) {
    for (int label = 0; label < classSizes.length; label++) {
      if (classSizes[label] <= count) {
        throw new InvalidInputException(
            "%s has %s, so %s per class for training leaves none to test."
                .formatted(
                    describeClass(label),
                    NumberFormats.formatCount(classSizes[label], "image"),
                    NumberFormats.formatInteger(count)));
      }
    }
    var trainingCounts = new int[classSizes.length];
    var training = new BitSet();
    var test = new BitSet();
    test.set(0, dataset.count());
    List<int[]> components = groups.shuffleComponents(random);
    // Duplicates that would exceed the count are deferred, so that none is unused. Groups are not
    // deferred, because that would favour small groups.
    for (boolean mayOvershoot : List.of(dataset.groups().isPresent(), true)) {
      for (int[] component : components) {
        boolean needed =
            test.get(component[0])
                && IntStream.of(component)
                    .anyMatch(image -> trainingCounts[groups.getClassIndex(image)] < count);
        if (needed
            && (mayOvershoot
                || groups.countByClass(component).entrySet().stream()
                    .allMatch(classCount ->
                        trainingCounts[classCount.getKey()] + classCount.getValue() <= count))) {
          for (int image : component) {
            test.clear(image);
            training.set(image, trainingCounts[groups.getClassIndex(image)]++ < count);
          }
        }
      }
    }
    return new TrainTestSplit(count + " per class", training, test);
  }

  private String describeClass(int label) {
    return dataset
        .labels()
        .map(labels -> "Class “" + labels.classes().get(label) + "”")
        .orElse(dataset.name());
  }
}
