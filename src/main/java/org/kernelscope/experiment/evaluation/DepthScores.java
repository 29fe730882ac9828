package org.kernelscope.experiment.evaluation;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.FeatureType;

/**
 * The validation scores of a learned stack and of its controls.
 *
 * @param byFeatures for each type of features that has been scored, the score of its first layer,
 *     of its first two layers, and so on. Features that have no layers have one score.
 */
public record DepthScores(Map<FeatureType, List<ClassificationResult>> byFeatures) {
  public DepthScores {
    byFeatures = Collections.unmodifiableMap(new EnumMap<>(byFeatures));
  }

  public static DepthScores ofLearned(List<ClassificationResult> byDepth) {
    return new DepthScores(Map.of(FeatureType.LEARNED, byDepth));
  }

  public DepthScores with(FeatureType features, List<ClassificationResult> byDepth) {
    Map<FeatureType, List<ClassificationResult>> merged = new EnumMap<>(byFeatures);
    merged.put(features, byDepth);
    return new DepthScores(merged);
  }

  /** Returns the scores of {@code features} by depth, or an empty list if they are not scored. */
  public List<ClassificationResult> get(FeatureType features) {
    return byFeatures.getOrDefault(features, List.of());
  }

  public int depth() {
    return get(FeatureType.LEARNED).size();
  }

  /** The score of the whole learned stack. */
  public ClassificationResult learned() {
    return get(FeatureType.LEARNED).getLast();
  }
}
