package org.kernelscope.workspace.runs;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.WorkspaceSection;
import tools.jackson.core.type.TypeReference;

/**
 * A learner's run history.
 *
 * @param <O> the result of a run
 * @param <F> its JSON representation
 */
public abstract class RunHistorySection<O extends RunResult<O>, F>
    extends WorkspaceSection<RunHistory<O>, RunHistorySection.Dto<F>> {
  /** The history in JSON. */
  public record Dto<F>(
      @JsonProperty("current") int currentRunId,
      @JsonProperty("made") int lastRunId,
      @JsonProperty("runs") List<RunDto<F>> runs) {}

  /** One run in JSON. */
  public record RunDto<F>(
      @JsonProperty("number") int id,
      @JsonProperty("name") String name,
      @JsonProperty("pinned") boolean pinned,
      @JsonProperty("result") F result) {}

  RunHistorySection(String key, TypeReference<Dto<F>> dtoType) {
    super(key, RunHistory.empty(), dtoType);
  }

  /** Encodes a result, and adds its arrays under {@code entryPrefix}. */
  abstract F writeResult(O result, String entryPrefix, ArchiveWriteContext context);

  abstract O readResult(F dto, ArchiveReadContext context);

  @Override
  public Dto<F> write(RunHistory<O> history, ArchiveWriteContext context) {
    return new Dto<>(
        history.currentRunId(),
        history.lastRunId(),
        history.runs().stream()
            .map(run ->
                new RunDto<>(
                    run.id(),
                    run.name(),
                    run.pinned(),
                    writeResult(run.result(), getKey() + "/" + run.id(), context)))
            .toList());
  }

  @Override
  public RunHistory<O> read(Dto<F> dto, ArchiveReadContext context) {
    int previousId = 0;
    for (RunDto<F> run : dto.runs()) {
      if (run.id() <= previousId || run.id() > dto.lastRunId()) {
        throw new InvalidInputException("Its run numbers are not in increasing order.");
      }
      previousId = run.id();
    }
    return new RunHistory<>(
        dto.runs().stream().map(run -> readRun(run, context)).toList(),
        dto.currentRunId(),
        dto.lastRunId());
  }

  /** Marks the name of a run that raised a warning, so that the mark survives the next save. */
  private RunEntry<O> readRun(RunDto<F> run, ArchiveReadContext context) {
    int warningCount = context.getWarnings().size();
    O result = readResult(run.result(), context);
    String suffix = context.getWarnings().size() > warningCount ? " (not reproduced)" : "";
    return new RunEntry<>(run.id(), run.name() + suffix, run.pinned(), result);
  }
}
