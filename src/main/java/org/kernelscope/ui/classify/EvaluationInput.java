package org.kernelscope.ui.classify;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.api.Classification;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Effect;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.StackSnapshot;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.kernels.KernelsModel;

/**
 * The input of a score: the current kernels at one moment.
 *
 * @param settings the run's settings, with the window's read-out and classifier
 */
public record EvaluationInput(LoadedDataset loadedDataset, TransformRun run, Settings settings) {

  /** Empty until the learner has kernels for the loaded dataset. */
  static Optional<EvaluationInput> of(KernelsModel kernels) {
    LoadedDataset loadedDataset = kernels.getDatasetModel().loadedDatasetProperty().getValue();
    return kernels
        .getRun()
        .getSnapshot()
        .filter(run -> run.training().dataset().equals(loadedDataset.dataset()))
        .map(run ->
            new EvaluationInput(
                loadedDataset,
                run,
                run.settings()
                    .withValuesFrom(ValidationScore.PARAMETERS, kernels.getSettingsModel().get())));
  }

  /** Requires a labelled dataset. */
  List<String> classNames() {
    return loadedDataset.dataset().labels().orElseThrow().classes();
  }

  /** Returns whether the kernels were learned with the settings {@code current}. */
  boolean matchesSettings(Settings current) {
    return !settings.differsIn(current, TransformRun.listParameters(current));
  }

  /** The banks that are scored, by layer. */
  List<KernelBank> listBanks() {
    return run.stack().listEnabledBanks();
  }

  /** Returns whether the first {@code depth} layers have the same score in both inputs. */
  boolean hasSameFirstLayers(EvaluationInput other, int depth) {
    return run.training().equals(other.run.training())
        && other.listBanks().stream().limit(depth).toList().equals(listBanks().subList(0, depth))
        && !settings.differsIn(other.settings, ValidationScore.PARAMETERS)
        && !settings
            .withValueFrom(LayerParameters.LAYERS, other.settings)
            .differsIn(other.settings, TransformRun.listParameters(depth));
  }

  /** Creates the validator of the training set, which serves every run on that set. */
  TrainingSetValidator createValidator(ExecutionContext context) {
    return new TrainingSetValidator(
        loadedDataset.dataset(),
        resolveSplit(new Classification(loadedDataset.toDataSource(), context)));
  }

  /** Returns the settings of the controls, with the defaults for all that they do not depend on. */
  Settings getControlSettings() {
    int depth = run.stack().depth();
    // A stack thresholds every layer's responses at its β, and the codes read-out the first's.
    boolean isThresholded =
        depth > 1
            || settings.get(ClassifyParameters.READOUT) == ClassifyParameters.ReadoutKind.CODES;
    List<Parameter<?>> relevant =
        Stream.concat(
                TransformRun.listParameters(depth).stream(), ValidationScore.PARAMETERS.stream())
            .filter(parameter ->
                parameter.effects().contains(Effect.INVALIDATES_BASELINES)
                    || (isThresholded
                        && parameter.equals(
                            LayerParameters.forLayer(
                                TransformParameters.BETA, parameter.getLayer()))))
            .toList();
    return Settings.DEFAULTS.withValuesFrom(relevant, settings).with(LayerParameters.LAYERS, depth);
  }

  TestRecord test(TrainingFingerprints fingerprints, ExecutionContext context) {
    var classification = new Classification(loadedDataset.toDataSource(), context);
    return classification.test(listBanks(), fingerprints, resolveSplit(classification), settings);
  }

  /** Returns the split that the kernels were trained on, if the dataset can be classified. */
  private TrainTestSplit resolveSplit(Classification classification) {
    TrainTestSplit defaultSplit = classification.resolveSplit();
    return run.training().split().orElse(defaultSplit);
  }

  /**
   * Returns whether the run started from the seed and has finished, so its settings determine it.
   */
  boolean isReproducibleFromSeed() {
    StackSnapshot stack = run.stack();
    return stack.listWarmStarts().isEmpty()
        && stack.depth() == settings.get(LayerParameters.LAYERS)
        && stack.layers().getLast().isFinished();
  }
}
