package org.kernelscope.workspace.figures;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.experiment.convergence.CostComparison;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.spec.EmbeddedResults;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.figure.spec.StyledView;
import org.kernelscope.workspace.classify.ComparisonSection;
import org.kernelscope.workspace.classify.TestRecordSection;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.format.WorkspaceSection;
import org.kernelscope.workspace.runs.RunHistorySection;
import org.kernelscope.workspace.runs.TransformRunsSection;
import org.kernelscope.workspace.runs.TreeRunsSection;
import org.kernelscope.workspace.sweeps.SweepsSection;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

/** The figures that the user has exported and kept. */
public final class SavedFiguresSection
    extends WorkspaceSection<List<SavedFigure>, SavedFiguresSection.Dto> {
  public static final SavedFiguresSection SECTION = new SavedFiguresSection();

  /** The section in JSON. */
  public record Dto(@JsonProperty("figures") List<FigureDto> figures) {}

  /** {@link EmbeddedResults} in JSON. */
  public record ResultsDto(
      @JsonProperty("scores") List<TestRecordSection.Dto> scores,
      @JsonProperty("compared") List<ComparisonSection.Dto> comparison,
      @JsonProperty("sweep") SweepsSection.Dto sweep,
      @JsonProperty("kernels")
          Optional<RunHistorySection.Dto<TransformRunsSection.ResultDto>> kernelRuns,
      @JsonProperty("trees") Optional<RunHistorySection.Dto<TreeRunsSection.ResultDto>> treeRuns,
      @JsonProperty("costs") Optional<CostComparison> costs) {
    static ResultsDto of(EmbeddedResults results, ArchiveWriteContext context) {
      List<TestRecord> scores = results.scores();
      return new ResultsDto(
          IntStream.range(0, scores.size())
              .mapToObj(i ->
                  TestRecordSection.SECTION.write(
                      Optional.of(scores.get(i)), context.withPrefix(Integer.toString(i + 1))))
              .toList(),
          results.comparison().stream()
              .map(_ -> ComparisonSection.TABLE.write(results.comparison(), context))
              .toList(),
          SweepsSection.SECTION.write(results.sweep().stream().toList(), context),
          Optional.of(
              TransformRunsSection.SECTION.write(
                  results.getRuns(TransformRunResult.class), context)),
          Optional.of(TreeRunsSection.SECTION.write(results.getRuns(TreeRunResult.class), context)),
          results.costs());
    }

    EmbeddedResults read(ArchiveReadContext context) {
      return new EmbeddedResults(
          scores.stream()
              .flatMap(dto -> TestRecordSection.SECTION.read(dto, context).stream())
              .toList(),
          comparison.stream()
              .findFirst()
              .flatMap(dto -> ComparisonSection.TABLE.read(dto, context)),
          SweepsSection.SECTION.read(sweep, context).stream().findFirst(),
          Stream.<RunEntry<?>>concat(
                  kernelRuns.stream()
                      .flatMap(
                          dto -> TransformRunsSection.SECTION.read(dto, context).runs().stream()),
                  treeRuns.stream()
                      .flatMap(dto -> TreeRunsSection.SECTION.read(dto, context).runs().stream()))
              .toList(),
          costs);
    }
  }

  /** A {@link StyledView} in JSON. */
  public record ViewDto(
      @JsonProperty("view") FigureKind view,
      @JsonProperty("runs") List<Integer> runs,
      @JsonProperty("options") Map<String, String> options,
      @JsonProperty("style") Map<String, String> style,
      @JsonProperty("results") ResultsDto results) {
    static ViewDto of(StyledView view, ArchiveWriteContext context) {
      FigureSpec spec = view.spec();
      return new ViewDto(
          spec.kind(),
          spec.runs(),
          SettingsCodec.write(spec.options(), FigureSpec.OPTIONS),
          SettingsCodec.write(view.style(), FigureStyleParameters.PANEL),
          ResultsDto.of(spec.embeddedResults(), context));
    }

    StyledView read(ArchiveReadContext context) {
      return new StyledView(
          new FigureSpec(
              view,
              List.copyOf(runs),
              SettingsCodec.read(options, FigureSpec.OPTIONS),
              results.read(context)),
          SettingsCodec.read(style, FigureStyleParameters.PANEL));
    }
  }

  /** One figure in JSON. Its first view is stored inline, as in the files that have only one. */
  public record FigureDto(
      @JsonProperty("name") String name,
      @JsonProperty("format") ExportFormat format,
      @JsonProperty("view") FigureKind view,
      @JsonProperty("runs") List<Integer> runs,
      @JsonProperty("options") Map<String, String> options,
      @JsonProperty("style") Map<String, String> style,
      @JsonProperty("results") ResultsDto results,
      @JsonProperty("viewStyle") Optional<Map<String, String>> viewStyle,
      @JsonProperty("laterViews") Optional<List<ViewDto>> laterViews) {
    static FigureDto of(SavedFigure figure, ArchiveWriteContext context) {
      ViewDto first = ViewDto.of(figure.views().getFirst(), context);
      return new FigureDto(
          figure.name(),
          figure.format(),
          first.view(),
          first.runs(),
          first.options(),
          SettingsCodec.write(figure.style(), FigureStyleParameters.ALL),
          first.results(),
          Optional.of(first.style()),
          Optional.of(
              IntStream.range(1, figure.views().size())
                  .mapToObj(
                      i -> ViewDto.of(figure.views().get(i), context.withPrefix("view" + (i + 1))))
                  .toList()));
    }

    SavedFigure toSavedFigure(ArchiveReadContext context) {
      return new SavedFigure(
          name,
          format,
          Stream.concat(
                  Stream.of(new ViewDto(view, runs, options, viewStyle.orElse(Map.of()), results)),
                  laterViews.orElse(List.of()).stream())
              .map(dto -> dto.read(context))
              .toList(),
          SettingsCodec.read(style, FigureStyleParameters.ALL));
    }
  }

  private SavedFiguresSection() {
    super("figures", List.of(), new TypeReference<>() {});
  }

  @Override
  public Dto write(List<SavedFigure> figures, ArchiveWriteContext context) {
    return new Dto(
        IntStream.range(0, figures.size())
            .mapToObj(
                i -> FigureDto.of(figures.get(i), context.withPrefix(getKey() + "/" + (i + 1))))
            .toList());
  }

  @Override
  public List<SavedFigure> read(Dto dto, ArchiveReadContext context) {
    return dto.figures().stream().map(entry -> entry.toSavedFigure(context)).toList();
  }

  /** Format 1 stored only the numbers of a figure's runs. They are copied from their history. */
  @Override
  public Workspace readInto(Workspace workspace, JsonNode index, ArchiveReadContext context) {
    List<SavedFigure> figures = super.readInto(workspace, index, context).get(this);
    figures.stream()
        .filter(figure -> figure.spec().requiresLearning())
        .forEach(figure ->
            context.addWarning(
                "The figure “%s” was saved without its results. They are computed again, and may differ from the file that was exported."
                    .formatted(figure.name())));
    return workspace.with(
        this,
        figures.stream()
            .map(figure ->
                figure.withViews(
                    figure.views().stream()
                        .map(view -> view.withSpec(embedRuns(view.spec(), workspace)))
                        .toList()))
            .toList());
  }

  private static FigureSpec embedRuns(FigureSpec spec, Workspace workspace) {
    RunHistory<?> history =
        switch (spec.getLearnerType()) {
          case TransformLearnerType _ -> workspace.get(TransformRunsSection.SECTION);
          case TreeLearnerType _ -> workspace.get(TreeRunsSection.SECTION);
        };
    return spec.embeddedResults().runs().isEmpty()
        ? spec.withEmbeddedRuns(
            history.runs().stream().filter(run -> spec.runs().contains(run.id())).toList())
        : spec;
  }
}
