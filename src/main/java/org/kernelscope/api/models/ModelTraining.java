package org.kernelscope.api.models;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.api.Classification;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.KernelLearning;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.classify.Classifier;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.core.AppInfo;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.KFoldSplitter;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.evaluation.LabeledSubsets;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.ModelTrainer;
import org.kernelscope.model.Provenance;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.transform.KernelBank;

/**
 * Fits a model to save or to apply to new data. It reads no test image. Each method throws a {@link
 * CancellationException} if {@code context} is cancelled.
 *
 * @param data a labelled dataset, and the options that choose its split
 * @param context the threads and the cancellation token
 */
public record ModelTraining(DataSource data, ExecutionContext context) {
  /**
   * Resolves the split: that of the options, or else the dataset's own, or else every image.
   *
   * @return the split, whose test set may be empty
   * @throws InvalidInputException if the dataset has fewer than two classes or the split is invalid
   */
  public TrainTestSplit resolveSplit() {
    return SplitResolver.resolveTrainingSplit(data.dataset(), data.options());
  }

  /**
   * Learns the kernels of every layer, and fits the classifier.
   *
   * @param split a split from {@link #resolveSplit}
   * @param settings the hyperparameters, including the classifier
   * @param initialKernels the warm start, or empty for the seed's random initialisation
   * @param progress receives the progress
   * @return the model that a comparison scores on the same split
   * @throws InvalidInputException if {@code settings} are invalid for the images
   */
  public TrainedModel train(
      TrainTestSplit split,
      Settings settings,
      Optional<InitialKernels> initialKernels,
      ProgressListener progress) {
    var training =
        TrainingData.of(
            data.dataset(), Optional.of(split), context.workers(), context.cancellation());
    TransformRunResult result =
        new KernelLearning(data, training)
            .learn(
                settings,
                initialKernels,
                context,
                partial -> progress.report(partial.snapshot().formatStatus(), -1));
    progress.report("Fitting the classifier", -1);
    return fit(
        result.stack().listEnabledBanks(),
        split,
        settings.withValuesFrom(TransformRun.PARAMETERS, result.getSettings()));
  }

  /**
   * Fits the classifier on kernels that are already learned.
   *
   * @param banks the kernels of each layer
   * @param split the split whose training set the classifier is fitted on
   * @param settings the settings of the kernels, the read-out and the classifier
   * @return the model, with its validation accuracy in its provenance
   * @throws InvalidInputException if the features do not fit in memory
   */
  public TrainedModel fit(List<KernelBank> banks, TrainTestSplit split, Settings settings) {
    Dataset dataset = data.dataset();
    LabeledImages training = LabeledSubsets.select(dataset, split, split.training());
    var features = KernelFeatures.of(banks, training.images(), settings, context);
    Classifier classifier =
        new ModelTrainer(features, training, settings, context)
            .fit(settings.get(ClassifyParameters.CLASSIFIER), ProgressListener.NONE)
            .classifier();
    List<String> classNames =
        ClassScores.listClasses(training.labels()).stream()
            .map(dataset.labels().orElseThrow().classes()::get)
            .toList();
    Optional<Double> validation =
        Optional.of(split)
            .filter(_ -> KFoldSplitter.canSplit(dataset, split.training()))
            .map(
                _ -> new Classification(data, context).validate(banks, split, settings).accuracy());
    List<Parameter<?>> parameters =
        Stream.concat(
                TransformRun.listParameters(banks.size()).stream(),
                ValidationScore.PARAMETERS.stream())
            .toList();
    return new TrainedModel(
        dataset.fitPreprocessing(split.training()),
        features,
        classifier,
        classNames,
        new Provenance(
            AppInfo.getVersion(),
            dataset.name(),
            data.toReference().hash(),
            split.name(),
            training.count(),
            SettingsCodec.write(settings, parameters),
            validation));
  }
}
