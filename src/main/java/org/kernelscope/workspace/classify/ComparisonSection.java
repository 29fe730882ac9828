package org.kernelscope.workspace.classify;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.InitialKernelsDto;
import org.kernelscope.workspace.format.NamedBankDto;
import org.kernelscope.workspace.format.WorkspaceSection;
import tools.jackson.core.type.TypeReference;

/** The results of a comparison. */
public final class ComparisonSection
    extends WorkspaceSection<Optional<ComparisonRecord>, ComparisonSection.Dto> {
  public static final ComparisonSection TABLE = new ComparisonSection("comparison");

  /** The one that shows accuracy against the number of training images. */
  public static final ComparisonSection CURVES = new ComparisonSection("curves");

  /** The comparison in JSON. */
  public record Dto(
      @JsonProperty("data") ArchiveWriteContext.DatasetReferenceDto data,
      @JsonProperty("settings") Map<String, String> settings,
      @JsonProperty("results") List<MethodResult> results,
      @JsonProperty("remarks") String warnings,
      @JsonProperty("protocol") Optional<String> protocol,
      @JsonProperty("start") Optional<InitialKernelsDto> initialKernels,
      @JsonProperty("banks") Optional<List<NamedBankDto>> banks) {}

  private ComparisonSection(String key) {
    super(key, Optional.empty(), new TypeReference<>() {});
  }

  @Override
  public Dto write(Optional<ComparisonRecord> value, ArchiveWriteContext context) {
    ComparisonRecord record = value.orElseThrow();
    return new Dto(
        context.encodeDataset(record.data()),
        context.encodeSettings(record.settings(), ComparisonRecord.PARAMETERS),
        record.results(),
        record.warnings(),
        Optional.of(record.protocol()),
        record.initialKernels().map(kernels -> InitialKernelsDto.of(kernels, context)),
        NamedBankDto.encodeBanks(record.banks(), context));
  }

  @Override
  public Optional<ComparisonRecord> read(Dto dto, ArchiveReadContext context) {
    long methodCount =
        dto.results().stream().map(r -> List.of(r.featureSet(), r.classifier())).distinct().count();
    long seriesCount = dto.results().stream().map(MethodResult::series).distinct().count();
    if (methodCount == 0 || methodCount * seriesCount != dto.results().size()) {
      throw new InvalidInputException("Its comparison lacks some of its results.");
    }
    Settings settings = context.decodeSettings(dto.settings(), ComparisonRecord.PARAMETERS);
    return Optional.of(
        new ComparisonRecord(
            context.decodeDataset(dto.data()),
            settings,
            dto.results(),
            dto.warnings(),
            dto.protocol().orElseGet(() -> describeFormat1Protocol(settings)),
            dto.initialKernels().map(kernels -> kernels.toInitialKernels(context)),
            NamedBankDto.decodeBanks(dto.banks(), context)));
  }

  private static String describeFormat1Protocol(Settings settings) {
    boolean mayAugment =
        settings.get(ClassifyParameters.AUGMENT)
            && settings.get(ClassifyParameters.READOUT) == ClassifyParameters.ReadoutKind.POOLED;
    return "Read-out: %s. Augmentation: %s."
        .formatted(
            ClassifyParameters.describeReadout(settings),
            mayAugment ? "kernel features only, up to 400 training images" : "none");
  }
}
