package org.kernelscope.data.split;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.Dataset;

/** Assigns images to stratified folds for cross-validation. */
public final class KFoldSplitter {
  private KFoldSplitter() {}

  /** Returns true if {@link #assignFolds} accepts these images. */
  public static boolean canSplit(Dataset dataset, int[] images) {
    return canSplit(new ImageGroups(dataset, images));
  }

  /**
   * Returns the zero-based fold of each of {@code images}. Classes are stratified, and groups and
   * identical images stay in one fold. There are at least two folds, and none is empty.
   *
   * @param maxFoldCount the fold count, unless there are fewer images or groups
   */
  public static int[] assignFolds(Dataset dataset, int[] images, int maxFoldCount, int seed) {
    var groups = new ImageGroups(dataset, images);
    if (!canSplit(groups)) {
      throw new InvalidInputException(
          "Validation needs a class with two training images that differ and are not in one group.");
    }
    List<int[]> components = groups.shuffleComponents(new SplittableRandom(seed));
    components.sort(
        Comparator.<int[]>comparingInt(component -> -component.length)
            .thenComparingInt(component -> groups.getClassIndex(component[0])));
    int foldCount = Math.min(maxFoldCount, components.size());
    var classCountsByFold = new int[foldCount][groups.countClasses()];
    var foldSizes = new int[foldCount];
    var foldByImage = new int[dataset.count()];
    for (int[] component : components) {
      Comparator<Integer> byOccupancy =
          Comparator.<Integer>comparingLong(fold ->
                  IntStream.of(component)
                      .mapToLong(image -> classCountsByFold[fold][groups.getClassIndex(image)])
                      .sum())
              .thenComparingInt(fold -> foldSizes[fold]);
      int fold = IntStream.range(0, foldCount).boxed().min(byOccupancy).orElseThrow();
      for (int image : component) {
        foldByImage[image] = fold;
        classCountsByFold[fold][groups.getClassIndex(image)]++;
        foldSizes[fold]++;
      }
    }
    return IntStream.of(images).map(image -> foldByImage[image]).toArray();
  }

  private static boolean canSplit(ImageGroups groups) {
    return IntStream.of(groups.countComponentsByClass()).anyMatch(count -> count >= 2);
  }
}
