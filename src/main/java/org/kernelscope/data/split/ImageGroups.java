package org.kernelscope.data.split;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.Labels;

/** The connected components of some images, where shared groups and identical values are edges. */
final class ImageGroups {
  private final Optional<Labels> labels;
  private final List<int[]> components;

  ImageGroups(Dataset dataset, int[] images) {
    labels = dataset.labels();
    // A union-find forest whose first nodes are the images, and whose others are the groups.
    int imageCount = dataset.count();
    int[] parents =
        IntStream.range(
                0, imageCount + dataset.groups().map(groups -> groups.classes().size()).orElse(0))
            .map(node -> node < imageCount ? dataset.getFirstDuplicateIndex(node) : node)
            .toArray();
    dataset
        .groups()
        .ifPresent(groups -> {
          for (int image : images) {
            int group = findRoot(parents, imageCount + groups.of(image));
            parents[findRoot(parents, image)] = group;
          }
        });
    components =
        IntStream.of(images)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    image -> findRoot(parents, image), LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(members -> members.stream().mapToInt(image -> image).toArray())
            .toList();
  }

  /** Data without labels counts as one class. */
  int countClasses() {
    return labels.map(present -> present.classes().size()).orElse(1);
  }

  int getClassIndex(int image) {
    return labels.isPresent() ? labels.get().of(image) : 0;
  }

  /** Counts a component's images in each class. */
  Map<Integer, Integer> countByClass(int[] component) {
    Map<Integer, Integer> countsByClass = new TreeMap<>();
    for (int image : component) {
      countsByClass.merge(getClassIndex(image), 1, Integer::sum);
    }
    return countsByClass;
  }

  /** Counts, for each class, the components that contain it. */
  int[] countComponentsByClass() {
    var componentCounts = new int[countClasses()];
    components.forEach(
        component -> countByClass(component).keySet().forEach(label -> componentCounts[label]++));
    return componentCounts;
  }

  List<int[]> shuffleComponents(SplittableRandom random) {
    List<int[]> order = new ArrayList<>(components);
    Collections.shuffle(order, random);
    return order;
  }

  private static int findRoot(int[] parents, int start) {
    int node = start;
    while (parents[node] != node) {
      parents[node] = parents[parents[node]];
      node = parents[node];
    }
    return node;
  }
}
