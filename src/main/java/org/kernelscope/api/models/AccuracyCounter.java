package org.kernelscope.api.models;

import static org.kernelscope.core.NumberFormats.formatCount;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Compares predictions with labels, which match the model's classes by name. */
final class AccuracyCounter {
  private final Set<String> classNames;
  private long imageCount;
  private long knownCount;
  private long unknownCount;
  private long correctCount;
  private String firstUnknownLabel = "";

  AccuracyCounter(List<String> classNames) {
    this.classNames = Set.copyOf(classNames);
  }

  void add(PredictionBatch batch) {
    imageCount += batch.items().size();
    for (int i = 0; i < batch.items().size(); i++) {
      String label = batch.items().get(i).annotation().label();
      if (classNames.contains(label)) {
        knownCount++;
        correctCount += label.equals(batch.predictions().get(i)) ? 1 : 0;
      } else if (!label.isEmpty()) {
        firstUnknownLabel = unknownCount == 0 ? label : firstUnknownLabel;
        unknownCount++;
      }
    }
  }

  long getImageCount() {
    return imageCount;
  }

  Optional<Double> findAccuracy() {
    return knownCount == 0
        ? Optional.empty()
        : Optional.of(100.0 * correctCount / (knownCount + unknownCount));
  }

  Optional<String> findWarning() {
    return Optional.of(
            knownCount == 0
                ? "The data’s labels, such as “%s”, are not the model’s classes, so there is no accuracy."
                    .formatted(firstUnknownLabel)
                : "The model has no class for the labels of %s, such as “%s”; they count as errors."
                    .formatted(formatCount(unknownCount, "image"), firstUnknownLabel))
        .filter(_ -> unknownCount > 0);
  }
}
