package org.kernelscope.experiment.history;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.parameters.Effect;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.CostHistory;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.StackSnapshot;

/**
 * The result of a transform learning run.
 *
 * @param dataset the dataset, with the split that was used explicit in its options
 * @param fingerprints the training images of this run and of its initial kernels
 * @param validation the latest score, once one has been computed
 * @param imported the imported kernels that the run descends from, if any
 */
public record TransformRunResult(
    DatasetReference dataset,
    StackSnapshot stack,
    TrainingFingerprints fingerprints,
    Optional<ValidationScore> validation,
    Optional<NamedBank> imported)
    implements RunResult<TransformRunResult> {
  public static final List<Parameter<?>> PARAMETERS = TransformRun.PARAMETERS;

  private static final int BYTES_PER_COST_ENTRY = 120;

  /** Creates the result of a run that does not descend from imported kernels. */
  public TransformRunResult(
      DatasetReference dataset,
      StackSnapshot stack,
      TrainingFingerprints fingerprints,
      Optional<ValidationScore> validation) {
    this(dataset, stack, fingerprints, validation, Optional.empty());
  }

  /** The first layer's state. */
  public TransformSnapshot snapshot() {
    return stack.getLayer(1);
  }

  /** Returns this result with {@code score}, if it has the layers of {@code scored}. */
  public TransformRunResult withValidation(StackSnapshot scored, ValidationScore score) {
    return scored.listBanks().equals(stack.listBanks())
            && !getSettings().differsIn(scored.settings(), getParameters())
        ? new TransformRunResult(dataset, stack, fingerprints, Optional.of(score), imported)
        : this;
  }

  @Override
  public Optional<String> findImportName() {
    return imported.map(NamedBank::name);
  }

  @Override
  public Settings getSettings() {
    return stack.settings();
  }

  @Override
  public Settings resolveSettings() {
    Settings resolved = getSettings();
    for (int layer = 1; layer <= stack.depth(); layer++) {
      TransformSnapshot state = stack.getLayer(layer);
      BankShape shape = state.bank().shape();
      resolved =
          LayerParameters.withLayerSettings(
              resolved,
              layer,
              shape.applyTo(TransformParameters.resolveDefaults(state.settings(), shape.size())));
    }
    return resolved;
  }

  @Override
  public List<Parameter<?>> getParameters() {
    return TransformRun.listParameters(getSettings());
  }

  @Override
  public Optional<DatasetReference> data() {
    return Optional.of(dataset);
  }

  @Override
  public TransformRunResult withRelocatedDataset(DatasetReference moved, String newSource) {
    return dataset.source().equals(moved.source())
        ? new TransformRunResult(
            dataset.withSource(newSource), stack, fingerprints, validation, imported)
        : this;
  }

  @Override
  public int getIterationCount() {
    return stack.iterationCount();
  }

  @Override
  public double[] getCostHistory() {
    return stack.layers().stream()
        .flatMap(layer -> layer.history().entries().stream())
        .mapToDouble(entry -> entry.cost().total())
        .toArray();
  }

  /** The last layer's curve, since each layer has its own objective. */
  @Override
  public List<CostPoint> getCostCurve() {
    return stack.layers().getLast().history().getComparableTotals().entrySet().stream()
        .map(total -> new CostPoint(total.getKey(), total.getValue()))
        .toList();
  }

  @Override
  public ImageStack getLearnedImages() {
    return snapshot().bank().toStack();
  }

  @Override
  public String formatScore() {
    return validation
        .map(score -> NumberFormats.formatRounded(score.accuracy(), 3) + " %")
        .orElseGet(
            () -> NumberFormats.formatPercent(stack.layers().getLast().sparsity()) + " zero");
  }

  @Override
  public Optional<ValidationScore> findValidation() {
    return validation;
  }

  @Override
  public boolean isSameRun(TransformRunResult other) {
    return !getSettings().differsIn(other.getSettings(), getParameters())
        && dataset.isSameData(other.dataset)
        && stack.listWarmStarts().equals(other.stack.listWarmStarts());
  }

  @Override
  public boolean hasSameObjective(TransformRunResult other) {
    return fingerprints.equals(other.fingerprints)
        && stack.listBanks().getLast().shape().equals(other.stack.listBanks().getLast().shape())
        && stack
            .listBanks()
            .subList(0, stack.depth() - 1)
            .equals(other.stack.listBanks().subList(0, other.stack.depth() - 1))
        && !getSettings()
            .differsIn(
                other.getSettings(),
                IntStream.range(1, stack.depth())
                    .mapToObj(layer -> LayerParameters.forLayer(LayerParameters.CONTRAST, layer))
                    .toList())
        && !resolveSettings().differsIn(other.resolveSettings(), Effect.CHANGES_OBJECTIVE);
  }

  @Override
  public boolean isRandomlyInitialized() {
    return stack.listWarmStarts().isEmpty();
  }

  @Override
  public long estimateBytes() {
    return 2L
            * Double.BYTES
            * stack.listBanks().stream()
                .mapToLong(bank -> (long) bank.shape().count() * bank.shape().tapCount())
                .sum()
        + BYTES_PER_COST_ENTRY * (stack.iterationCount() + 1L);
  }

  /** A mini-batch run's last state has no further iteration, only a cost on more of the data. */
  @Override
  public boolean isLaterThan(TransformRunResult other) {
    return Comparator.comparingInt(StackSnapshot::iterationCount)
            .thenComparingDouble(state ->
                state
                    .layers()
                    .getLast()
                    .history()
                    .last()
                    .map(CostHistory.Entry::sampleFraction)
                    .orElse(0.0))
            .compare(stack, other.stack)
        > 0;
  }
}
