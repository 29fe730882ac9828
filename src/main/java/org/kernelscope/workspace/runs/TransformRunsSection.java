package org.kernelscope.workspace.runs;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.model.kernels.KernelBankReader;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.transform.CostHistory;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.ObjectiveTerms;
import org.kernelscope.transform.TransformConfig;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.StackSnapshot;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.NamedBankDto;
import tools.jackson.core.type.TypeReference;

/** The runs of transform learning. */
public final class TransformRunsSection
    extends RunHistorySection<TransformRunResult, TransformRunsSection.ResultDto> {
  public static final TransformRunsSection SECTION = new TransformRunsSection();

  /** The paper's four objective terms, the sample fraction, then locality and overlap. */
  private static final int COST_COLUMNS = 7;

  /** A run with κ = η = 0 omits the last two columns. */
  private static final int PAPER_COST_COLUMNS = 5;

  /** One result in JSON. The fields from {@code kernels} to {@code seen} name array entries. */
  public record ResultDto(
      @JsonProperty("data") ArchiveWriteContext.DatasetReferenceDto data,
      @JsonProperty("settings") Map<String, String> settings,
      @JsonProperty("iterations") int iterations,
      @JsonProperty("stop") StopReason stop,
      @JsonProperty("validation") OptionalDouble validation,
      @JsonProperty("scoring") Optional<Map<String, String>> scoring,
      @JsonProperty("kernels") String kernels,
      @JsonProperty("start") String start,
      @JsonProperty("costs") String costs,
      @JsonProperty("usage") String usage,
      @JsonProperty("seen") String trainingFingerprints,
      @JsonProperty("later-layers") Optional<List<LayerDto>> laterLayers,
      @JsonProperty("imported") Optional<NamedBankDto> imported) {}

  /** One layer in JSON. The first layer's fields are in {@link ResultDto} itself. */
  public record LayerDto(
      @JsonProperty("iterations") int iterations,
      @JsonProperty("stop") StopReason stop,
      @JsonProperty("kernels") String kernels,
      @JsonProperty("start") String start,
      @JsonProperty("costs") String costs,
      @JsonProperty("usage") String usage) {}

  private TransformRunsSection() {
    super("kernels", new TypeReference<>() {});
  }

  private static int countCostColumns(Settings settings, KernelBank bank) {
    var config = TransformConfig.of(settings, bank.shape().size());
    return config.locality() == 0 && config.eta() == 0 ? PAPER_COST_COLUMNS : COST_COLUMNS;
  }

  @Override
  ResultDto writeResult(
      TransformRunResult result, String entryPrefix, ArchiveWriteContext context) {
    LayerDto first = writeLayer(result.snapshot(), entryPrefix, context);
    List<LayerDto> later =
        IntStream.rangeClosed(2, result.stack().depth())
            .mapToObj(layer ->
                writeLayer(result.stack().getLayer(layer), entryPrefix + "/layer" + layer, context))
            .toList();
    return new ResultDto(
        context.encodeDataset(result.dataset()),
        context.encodeSettings(result.getSettings(), result.getParameters()),
        first.iterations(),
        first.stop(),
        result.validation().stream().mapToDouble(ValidationScore::accuracy).findFirst(),
        result
            .validation()
            .flatMap(ValidationScore::settings)
            .map(scoring -> context.encodeSettings(scoring, ValidationScore.PARAMETERS)),
        first.kernels(),
        first.start(),
        first.costs(),
        first.usage(),
        context.addSharedArray("seen", result.fingerprints(), result.fingerprints()::toArray),
        Optional.of(later).filter(layers -> !layers.isEmpty()),
        result.imported().map(bank -> NamedBankDto.of(bank, context)));
  }

  @Override
  TransformRunResult readResult(ResultDto dto, ArchiveReadContext context) {
    Settings settings = context.decodeSettings(dto.settings(), TransformRunResult.PARAMETERS);

    var first =
        new LayerDto(
            dto.iterations(), dto.stop(), dto.kernels(), dto.start(), dto.costs(), dto.usage());
    List<TransformSnapshot> layers = new ArrayList<>(List.of(readLayer(first, settings, context)));
    for (LayerDto later : dto.laterLayers().orElse(List.of())) {
      if (layers.size() == settings.get(LayerParameters.LAYERS)) {
        throw new InvalidInputException("A run has more layers than its settings specify.");
      }
      TransformSnapshot layer =
          readLayer(later, LayerParameters.getLayerSettings(settings, layers.size() + 1), context);
      if (layer.bank().shape().channels() != 2 * layers.getLast().bank().shape().count()) {
        throw new InvalidInputException(later.kernels() + " does not match the layer before it.");
      }
      layers.add(layer);
    }
    return new TransformRunResult(
        context.decodeDataset(dto.data()),
        new StackSnapshot(layers, List.of()),
        context.readSharedArray(
            dto.trainingFingerprints(),
            TrainingFingerprints.class,
            fingerprints -> new TrainingFingerprints(Arrays.stream(fingerprints))),
        dto.validation().stream()
            .mapToObj(accuracy ->
                new ValidationScore(
                    accuracy,
                    dto.scoring()
                        .map(scoring ->
                            Settings.DEFAULTS.withValuesFrom(
                                ValidationScore.PARAMETERS,
                                context.decodeSettings(scoring, ValidationScore.PARAMETERS)))))
            .findFirst(),
        dto.imported().map(bank -> bank.toNamedBank(context)));
  }

  private static LayerDto writeLayer(
      TransformSnapshot run, String entryPrefix, ArchiveWriteContext context) {
    int[] shape = KernelBankReader.getArrayShape(run.bank().shape());
    int columnCount = countCostColumns(run.settings(), run.bank());
    double[] costs =
        run.history().entries().stream()
            .flatMapToDouble(e ->
                DoubleStream.of(
                        e.cost().fit(),
                        e.cost().sparsity(),
                        e.cost().weightDecay(),
                        e.cost().diversity(),
                        e.sampleFraction(),
                        e.cost().locality(),
                        e.cost().overlap())
                    .limit(columnCount))
            .toArray();
    double[] usage =
        run.activities().stream()
            .flatMapToDouble(kernel -> DoubleStream.of(kernel.activity(), kernel.unused() ? 1 : 0))
            .toArray();
    return new LayerDto(
        run.iterationCount(),
        run.stopReason(),
        context.addArray(entryPrefix + "/kernels", run.bank().toArray(), shape),
        context.addArray(entryPrefix + "/start", run.initialBank().toArray(), shape),
        context.addArray(entryPrefix + "/costs", costs, run.history().size(), columnCount),
        context.addArray(entryPrefix + "/usage", usage, run.activities().size(), 2));
  }

  private static TransformSnapshot readLayer(
      LayerDto dto, Settings settings, ArchiveReadContext context) {
    KernelBank bank = KernelBankReader.of(dto.kernels(), context.readArray(dto.kernels()), false);
    KernelBank start = KernelBankReader.of(dto.start(), context.readArray(dto.start()), false);
    if (!start.shape().equals(bank.shape())) {
      throw new InvalidInputException(dto.start() + " does not match " + dto.kernels() + ".");
    }
    int columnCount = countCostColumns(settings, bank);
    double[] costs = context.readValues(dto.costs(), dto.iterations() + 1, columnCount);
    CostHistory history = CostHistory.EMPTY;
    for (int offset = 0; offset < costs.length; offset += columnCount) {
      double[] row =
          Arrays.copyOf(Arrays.copyOfRange(costs, offset, offset + columnCount), COST_COLUMNS);
      history =
          history.plus(new ObjectiveTerms(row[0], row[1], row[2], row[3], row[5], row[6]), row[4]);
    }
    double[] usageValues = context.readValues(dto.usage(), bank.shape().count(), 2);
    List<TransformSnapshot.KernelActivity> usage =
        IntStream.range(0, usageValues.length / 2)
            .mapToObj(k ->
                new TransformSnapshot.KernelActivity(
                    Math.clamp(usageValues[2 * k], 0, 1), usageValues[2 * k + 1] != 0))
            .toList();
    return new TransformSnapshot(settings, start, bank, history, usage, dto.stop());
  }
}
