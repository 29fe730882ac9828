package org.kernelscope.experiment.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.LayerInput;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.LayerStack;
import org.kernelscope.transform.stack.StackLayer;
import org.kernelscope.transform.stack.StackSnapshot;

/**
 * A snapshot of a run of one or more layers, with its training data.
 *
 * @param cachedInputs the training inputs of the first layers, as far as they have been computed
 */
public record TransformRun(
    TrainingData training, StackSnapshot stack, List<LayerInput> cachedInputs) {
  /** The parameters that a run of any depth reads. */
  public static final List<Parameter<?>> PARAMETERS =
      Stream.of(TransformParameters.ALL, LayerParameters.ALL, List.of(Parameter.SEED))
          .<Parameter<?>>flatMap(List::stream)
          .toList();

  public TransformRun {
    cachedInputs = List.copyOf(cachedInputs);
  }

  public TransformRun(TrainingData training, StackSnapshot stack) {
    this(training, stack, List.of(LayerInput.of(training.preparedImages())));
  }

  /** Creates a run of one layer. */
  public TransformRun(TrainingData training, TransformSnapshot snapshot) {
    this(training, StackSnapshot.of(snapshot));
  }

  /** Returns those of {@link #PARAMETERS} that belong to the first {@code depth} layers. */
  public static List<Parameter<?>> listParameters(int depth) {
    return PARAMETERS.stream().filter(parameter -> parameter.getLayer() <= depth).toList();
  }

  /** Returns those of {@link #PARAMETERS} that a run with {@code settings} reads. */
  public static List<Parameter<?>> listParameters(Settings settings) {
    return listParameters(settings.get(LayerParameters.LAYERS));
  }

  /** Creates a solver whose first layer starts from {@code initialBank}, or else from the seed. */
  public static IterativeSolver<TransformRun> createSolver(
      TrainingData training,
      Settings settings,
      Optional<KernelBank> initialBank,
      WorkerPool workers) {
    return createSolver(training, settings, initialBank.stream().toList(), workers);
  }

  /**
   * Creates a solver whose first layers start from {@code initialBanks}, and whose others start
   * from the seed's random banks.
   */
  public static IterativeSolver<TransformRun> createSolver(
      TrainingData training, Settings settings, List<KernelBank> initialBanks, WorkerPool workers) {
    return StackSolver.start(training, settings, initialBanks, workers);
  }

  /**
   * Creates a solver for changed settings. Finished layers before the first changed one are reused
   * with their cached outputs. That layer continues from its bank, unless the change restarts it,
   * and the layers after it start from the seed.
   */
  public IterativeSolver<TransformRun> continueWith(Settings newSettings, WorkerPool workers) {
    return StackSolver.resume(this, newSettings, workers);
  }

  /** Returns a factory that repeats this run from its initial banks. */
  public SolverRunner.SolverFactory<TransformRun> createReplayFactory(WorkerPool workers) {
    return (_, _) -> createSolver(training, settings(), stack.listWarmStarts(), workers);
  }

  /** The first layer's state. */
  public TransformSnapshot snapshot() {
    return stack.getLayer(1);
  }

  /** The first layer's bank. */
  public KernelBank bank() {
    return snapshot().bank();
  }

  /** The settings of the whole stack. */
  public Settings settings() {
    return stack.settings();
  }

  /** The first layer's convolution. */
  public ConvolutionLayer toLayer() {
    return ConvolutionLayer.of(bank(), training.preparedImages().statistics(), settings());
  }

  /** Fits the scaling of every layer that has started. */
  public LayerStack fitStack(ExecutionContext context) {
    return fitStack(stack.depth(), context);
  }

  /** Fits the scaling of the first {@code depth} layers. */
  public LayerStack fitStack(int depth, ExecutionContext context) {
    LayerInput input = getInput(depth, context);
    return input.toStack(fitLayer(input, context));
  }

  /** Returns the training input of {@code layer}, which is computed unless it is cached. */
  public LayerInput getInput(int layer, ExecutionContext context) {
    if (layer <= cachedInputs.size()) {
      return cachedInputs.get(layer - 1);
    }
    LayerInput previous = getInput(layer - 1, context);
    return previous.computeNext(fitLayer(previous, context), context);
  }

  /** Returns this run with the input of every layer cached, and that of one more layer. */
  public TransformRun withNextInput(ExecutionContext context) {
    List<LayerInput> inputs = new ArrayList<>(cachedInputs);
    while (inputs.size() <= stack.depth()) {
      inputs.add(inputs.getLast().computeNext(fitLayer(inputs.getLast(), context), context));
    }
    return new TransformRun(training, stack, inputs);
  }

  private StackLayer fitLayer(LayerInput input, ExecutionContext context) {
    return input.fit(
        stack.getLayer(input.layer()).bank(), input.resolveSettings(settings()), context);
  }
}
