package org.kernelscope.experiment.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.FeatureType;

/**
 * The learned kernels against another feature type, on the splits that both have finished.
 *
 * @param classifier that of the learned kernels; the baseline's is the same, unless it is the
 *     network
 * @param difference learned minus baseline
 */
public record BaselineComparison(
    MethodResult baseline, ClassifierType classifier, PairedDifference difference) {
  /** Returns every comparison that {@code results} allow, in their order. */
  public static List<BaselineComparison> listAll(List<MethodResult> results) {
    List<BaselineComparison> comparisons = new ArrayList<>();
    for (MethodResult learned : results) {
      for (MethodResult baseline :
          learned.featureSet().isLearned() ? results : List.<MethodResult>of()) {
        if (!baseline.featureSet().isLearned()
            && baseline.series() == learned.series()
            && (baseline.classifier() == learned.classifier()
                || baseline.features() == FeatureType.CNN)
            && learned.findTestSet().isPresent()
            && baseline.findTestSet().isPresent()) {
          comparisons.add(
              new BaselineComparison(baseline, learned.classifier(), subtract(learned, baseline)));
        }
      }
    }
    return List.copyOf(comparisons);
  }

  private static PairedDifference subtract(MethodResult learned, MethodResult baseline) {
    MethodResult.TestSet testSet = learned.findTestSet().orElseThrow();
    PairedDifference firstSplit =
        PairedDifference.ofImages(
            testSet.decodeCorrect(),
            baseline.findTestSet().orElseThrow().decodeCorrect(),
            testSet.size());
    double[] differences =
        IntStream.range(0, Math.min(learned.repeats().size(), baseline.repeats().size()))
            .mapToDouble(
                i -> learned.repeats().get(i).accuracy() - baseline.repeats().get(i).accuracy())
            .toArray();
    return differences.length == 1
        ? firstSplit
        : PairedDifference.ofSplits(
            differences, (double) testSet.size() / testSet.trainingSize(), firstSplit);
  }
}
