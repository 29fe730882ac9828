package org.kernelscope.workspace.classify;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.NamedBankDto;
import org.kernelscope.workspace.format.WorkspaceSection;
import tools.jackson.core.type.TypeReference;

/** Every comparison that has been run, and the methods that are selected for the next. */
public final class ComparisonHistorySection
    extends WorkspaceSection<
        ComparisonHistorySection.ComparisonHistory, ComparisonHistorySection.Dto> {
  public static final ComparisonHistory INITIAL =
      new ComparisonHistory(
          EnumSet.range(FeatureType.LEARNED, FeatureType.RAW),
          Set.copyOf(ClassifierType.GENERAL_PURPOSE),
          List.of(),
          List.of());
  public static final ComparisonHistorySection SECTION = new ComparisonHistorySection();

  /** The section's value. The records are in the order in which they were run. */
  public record ComparisonHistory(
      Set<FeatureType> features,
      Set<ClassifierType> classifiers,
      List<ComparisonRecord> records,
      List<NamedBank> banks) {}

  /** The history in JSON. */
  public record Dto(
      @JsonProperty("features") List<FeatureType> features,
      @JsonProperty("classifiers") List<ClassifierType> classifiers,
      @JsonProperty("comparisons") List<ComparisonSection.Dto> records,
      @JsonProperty("banks") Optional<List<NamedBankDto>> banks) {}

  private ComparisonHistorySection() {
    super("comparisons", INITIAL, new TypeReference<>() {});
  }

  @Override
  public Dto write(ComparisonHistory history, ArchiveWriteContext context) {
    return new Dto(
        history.features().stream().sorted().toList(),
        history.classifiers().stream().sorted().toList(),
        history.records().stream()
            .map(record -> ComparisonSection.TABLE.write(Optional.of(record), context))
            .toList(),
        NamedBankDto.encodeBanks(history.banks(), context));
  }

  @Override
  public ComparisonHistory read(Dto dto, ArchiveReadContext context) {
    return new ComparisonHistory(
        Set.copyOf(dto.features()),
        dto.classifiers().stream()
            .filter(ClassifierType.GENERAL_PURPOSE::contains)
            .collect(Collectors.toSet()),
        dto.records().stream()
            .flatMap(record -> ComparisonSection.TABLE.read(record, context).stream())
            .toList(),
        NamedBankDto.decodeBanks(dto.banks(), context));
  }
}
