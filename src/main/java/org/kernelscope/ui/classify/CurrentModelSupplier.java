package org.kernelscope.ui.classify;

import java.lang.ref.WeakReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kernelscope.api.models.ModelTraining;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.models.ModelSource;

/** Supplies the model of the current kernels, which is fitted once until they change. */
final class CurrentModelSupplier implements Supplier<ModelSource> {
  private final KernelsModel kernels;
  private volatile @Nullable FittedModel last;

  /** {@code run} is weak, so that a dataset that has been closed is not retained. */
  private record FittedModel(
      WeakReference<TransformRun> run, Settings settings, TrainedModel model) {}

  CurrentModelSupplier(KernelsModel kernels) {
    this.kernels = kernels;
  }

  @Override
  public ModelSource get() {
    EvaluationInput input =
        EvaluationInput.of(kernels)
            .orElseThrow(() ->
                new InvalidInputException(
                    "There are no kernels yet. Run the learner, or open a saved model."));
    return context -> {
      FittedModel fitted = last;
      if (fitted == null
          || !fitted.run.refersTo(input.run())
          || !fitted.settings.equals(input.settings())) {
        var training = new ModelTraining(input.loadedDataset().toDataSource(), context);
        TrainTestSplit split = training.resolveSplit();
        fitted =
            new FittedModel(
                new WeakReference<>(input.run()),
                input.settings(),
                training.fit(
                    input.listBanks(),
                    input.run().training().split().orElse(split),
                    input.settings()));
        last = fitted;
      }
      return fitted.model;
    };
  }
}
