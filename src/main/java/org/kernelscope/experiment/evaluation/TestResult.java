package org.kernelscope.experiment.evaluation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.model.Model;
import org.kernelscope.model.ModelTrainer;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.transform.KernelBank;

/**
 * The result of one stack on a split's test set.
 *
 * @param neighbors for each misclassified image, its nearest training images in feature space,
 *     nearest first; all as dataset indices
 */
public record TestResult(ClassificationResult score, Map<Integer, List<Integer>> neighbors) {
  private static final int NEIGHBOR_COUNT = 3;

  public TestResult {
    neighbors = Map.copyOf(neighbors);
  }

  /**
   * Scores the banks of a stack that was learned on the training set, with the read-out and
   * classifier of {@code settings}.
   */
  public static TestResult of(
      Dataset dataset,
      TrainTestSplit split,
      List<KernelBank> banks,
      Settings settings,
      ExecutionContext context) {
    LabeledImages training = LabeledSubsets.select(dataset, split, split.training());
    LabeledImages test = LabeledSubsets.select(dataset, split, split.test());
    var trainer =
        new ModelTrainer(
            KernelFeatures.of(banks, training.images(), settings, context),
            training,
            settings,
            context);
    Model model = trainer.fit(settings.get(ClassifyParameters.CLASSIFIER), ProgressListener.NONE);
    FloatMatrix features = model.transform(test.images(), context);
    ClassificationResult score = test.evaluate(model.classifier().computeScores(features, context));
    int[] misclassified =
        IntStream.range(0, score.predictions().size())
            .filter(i -> !score.predictions().get(i).isCorrect())
            .toArray();
    int[][] nearest =
        trainer
            .fitNeighborSearch()
            .findNearest(features.select(misclassified), NEIGHBOR_COUNT, context);
    Map<Integer, List<Integer>> neighbors = new HashMap<>();
    for (int i = 0; i < misclassified.length; i++) {
      neighbors.put(
          test.getDatasetIndex(misclassified[i]),
          IntStream.of(nearest[i]).mapToObj(training::getDatasetIndex).toList());
    }
    return new TestResult(score, neighbors);
  }
}
