package org.kernelscope.workspace.sweeps;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.sweep.GridPointResult;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.WorkspaceSection;
import tools.jackson.core.type.TypeReference;

/** Every sweep, oldest first. */
public final class SweepsSection extends WorkspaceSection<List<SweepResult>, SweepsSection.Dto> {
  public static final SweepsSection SECTION = new SweepsSection();

  /** The section in JSON. */
  public record Dto(@JsonProperty("sweeps") List<SweepDto> sweeps) {}

  /** One sweep. */
  public record SweepDto(
      @JsonProperty("subject") LearnerType learnerType,
      @JsonProperty("data") Optional<ArchiveWriteContext.DatasetReferenceDto> data,
      @JsonProperty("settings") Map<String, String> settings,
      @JsonProperty("varied") List<SweepAxisDto> axes,
      @JsonProperty("repeats") int repeatCount,
      @JsonProperty("cells") List<GridPointDto> cells,
      @JsonProperty("baselines") Optional<Map<FeatureType, Double>> baselines,
      @JsonProperty("test") Optional<SweepResult.TestScore> testScore) {}

  /** One axis. */
  public record SweepAxisDto(
      @JsonProperty("parameter") String parameter, @JsonProperty("values") List<String> values) {}

  /** One cell; {@code learnedImages} is the name of an array entry. */
  public record GridPointDto(
      @JsonProperty("number") int cellIndex,
      @JsonProperty("values") Map<SweepMetric, List<Double>> values,
      @JsonProperty("standardErrors") Optional<Map<SweepMetric, Double>> standardErrors,
      @JsonProperty("pictures") Optional<String> learnedImages,
      @JsonProperty("failure") String errorMessage) {}

  private SweepsSection() {
    super("sweeps", List.of(), new TypeReference<>() {});
  }

  @Override
  public Dto write(List<SweepResult> sweeps, ArchiveWriteContext context) {
    List<SweepDto> dtos = new ArrayList<>();
    for (SweepResult sweep : sweeps) {
      ParameterGrid grid = sweep.grid();
      String entryPrefix = getKey() + "/" + (dtos.size() + 1) + "/";
      dtos.add(
          new SweepDto(
              grid.learnerType(),
              grid.data().map(context::encodeDataset),
              context.encodeSettings(grid.baseSettings(), grid.learnerType().getSweepParameters()),
              grid.axes().stream()
                  .map(v -> new SweepAxisDto(v.parameter().key(), v.values()))
                  .toList(),
              grid.repeatCount(),
              sweep.cells().entrySet().stream()
                  .sorted(Map.Entry.comparingByKey())
                  .map(e -> writeCell(e.getKey(), e.getValue(), entryPrefix, context))
                  .toList(),
              sortByKey(sweep.baselines()),
              sweep.testScore()));
    }
    return new Dto(dtos);
  }

  @Override
  public List<SweepResult> read(Dto dto, ArchiveReadContext context) {
    return dto.sweeps().stream().map(sweepDto -> readSweep(sweepDto, context)).toList();
  }

  private static GridPointDto writeCell(
      int cellIndex, GridPointResult cell, String entryPrefix, ArchiveWriteContext context) {
    return new GridPointDto(
        cellIndex,
        new TreeMap<>(cell.values()),
        sortByKey(cell.standardErrors()),
        cell.learnedImages().map(stack -> context.addStack(entryPrefix + cellIndex, stack)),
        cell.errorMessage());
  }

  private static SweepResult readSweep(SweepDto sweepDto, ArchiveReadContext context) {
    var parameters = sweepDto.learnerType().getSweepParameters();
    var grid =
        new ParameterGrid(
            sweepDto.learnerType(),
            sweepDto.data().map(context::decodeDataset),
            context.decodeSettings(sweepDto.settings(), parameters),
            sweepDto.axes().stream()
                .map(v ->
                    SweepAxis.parse(
                        v.parameter() + "=" + String.join(";", v.values()) + ";", parameters))
                .toList(),
            ParameterGrid.REPEATS.parse(Integer.toString(sweepDto.repeatCount())));
    Map<Integer, GridPointResult> cells =
        sweepDto.cells().stream()
            .collect(
                Collectors.toUnmodifiableMap(
                    GridPointDto::cellIndex, cellDto -> readCell(cellDto, context)));
    if (cells.keySet().stream()
            .anyMatch(cellIndex -> cellIndex < 0 || cellIndex >= grid.getCellCount())
        || sweepDto.testScore().filter(test -> !cells.containsKey(test.cellIndex())).isPresent()) {
      throw new InvalidInputException("A sweep has a cell index outside its grid.");
    }
    return new SweepResult(
        grid, cells, sweepDto.baselines().map(Map::copyOf).orElse(Map.of()), sweepDto.testScore());
  }

  private static GridPointResult readCell(GridPointDto cellDto, ArchiveReadContext context) {
    Optional<ImageStack> learnedImages = cellDto.learnedImages().map(context::readStack);
    return new GridPointResult(
        cellDto.values().entrySet().stream()
            .collect(
                Collectors.toUnmodifiableMap(Map.Entry::getKey, e -> List.copyOf(e.getValue()))),
        cellDto.standardErrors().map(Map::copyOf).orElse(Map.of()),
        learnedImages,
        cellDto.errorMessage());
  }

  /** Sorted, so that equal sweeps are saved as equal bytes. */
  private static <K extends Enum<K>> Optional<Map<K, Double>> sortByKey(Map<K, Double> values) {
    return values.isEmpty() ? Optional.empty() : Optional.of(new TreeMap<>(values));
  }
}
