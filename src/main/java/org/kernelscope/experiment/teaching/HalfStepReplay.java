package org.kernelscope.experiment.teaching;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Threshold;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.solve.TransformLearner;

/**
 * Replays a run of the proximal solver in half steps. A snapshot stores neither the intermediate
 * objective nor the damped X, but its settings and initial bank reproduce both exactly.
 */
public final class HalfStepReplay {
  private final TrainingData training;
  private final int imageIndex;
  private final TransformLearner learner;
  private final List<Double> totals = new ArrayList<>();
  private HalfStep.State afterKernelStep;
  private HalfStep.State afterFeatureStep;

  /**
   * The half steps on either side of an iteration boundary.
   *
   * @param last the X-step that ended the iteration, or the initial state
   * @param next the following T-step
   */
  public record HalfStepPair(HalfStep last, HalfStep next) {}

  /** Starts from the initial bank of {@code run}, and tracks the features of {@code imageIndex}. */
  public HalfStepReplay(
      TransformRun run, int imageIndex, WorkerPool workers, CancellationToken cancellation) {
    training = run.training();
    this.imageIndex = imageIndex;
    learner =
        new TransformLearner(
            training.preparedImages(), run.settings(), workers, run.snapshot().initialBank());
    learner.step(cancellation);
    afterFeatureStep = createState(computeFeatureMaps().features());
    afterKernelStep = afterFeatureStep;
    totals.add(afterFeatureStep.cost().total());
  }

  /**
   * Returns true if advancing this replay reaches the snapshot of {@code run} for {@code
   * otherImageIndex}.
   */
  public boolean canReach(TransformRun run, int otherImageIndex) {
    TransformSnapshot current = learner.getSnapshot();
    return otherImageIndex == imageIndex
        && run.training().equals(training)
        && run.settings().equals(current.settings())
        && run.snapshot().initialBank().equals(current.initialBank())
        && run.snapshot().iterationCount() >= current.iterationCount();
  }

  /** Advances to the end of {@code iteration}. Cancellation keeps the completed iterations. */
  public HalfStepPair advanceTo(int iteration, CancellationToken cancellation) {
    HalfStep.State nextKernelStep = computeKernelStep();
    while (learner.getSnapshot().iterationCount() < iteration) {
      learner.step(cancellation);
      afterKernelStep = nextKernelStep;
      afterFeatureStep = createState(computeFeatureStep(computeFeatureMaps()));
      totals.add(afterKernelStep.cost().total());
      totals.add(afterFeatureStep.cost().total());
      nextKernelStep = computeKernelStep();
    }
    HalfStep.Kind kind = iteration == 0 ? HalfStep.Kind.START : HalfStep.Kind.FEATURES;
    List<Double> nextTotals =
        Stream.concat(totals.stream(), Stream.of(nextKernelStep.cost().total())).toList();
    return new HalfStepPair(
        new HalfStep(kind, afterKernelStep, afterFeatureStep, List.copyOf(totals)),
        new HalfStep(HalfStep.Kind.KERNELS, afterFeatureStep, nextKernelStep, nextTotals));
  }

  private HalfStep.State computeKernelStep() {
    TransformLearner.KernelStep step = learner.previewKernelStep();
    return new HalfStep.State(step.bank().toStack(), afterFeatureStep.features(), step.cost());
  }

  /** X ← max(0, (X + γ₂(ST − β)) / (1 + γ₂)). */
  private ImageStack computeFeatureStep(FeatureMaps maps) {
    Settings settings = maps.run().settings();
    double previousWeight = 1 / (1 + settings.get(TransformParameters.GAMMA2));
    double beta = settings.get(TransformParameters.BETA);
    float[][] stepped = new float[maps.responses().count()][];
    for (int k = 0; k < stepped.length; k++) {
      float[] responses = maps.responses().copyImage(k);
      stepped[k] = afterFeatureStep.features().copyImage(k);
      for (int i = 0; i < responses.length; i++) {
        double blended = previousWeight * stepped[k][i] + (1 - previousWeight) * responses[i];
        stepped[k][i] = Threshold.apply((float) blended, (float) ((1 - previousWeight) * beta));
      }
    }
    return ImageStack.wrap(maps.region().extent(), 1, stepped);
  }

  private FeatureMaps computeFeatureMaps() {
    return FeatureMaps.of(new TransformRun(training, learner.getSnapshot()), imageIndex);
  }

  private HalfStep.State createState(ImageStack features) {
    TransformSnapshot snapshot = learner.getSnapshot();
    return new HalfStep.State(snapshot.bank().toStack(), features, snapshot.cost().orElseThrow());
  }
}
