package org.kernelscope.experiment.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.stencil.CenteredGrid;

/**
 * An immutable list of runs, oldest first.
 *
 * @param currentRunId the id of the displayed run, or 0
 * @param lastRunId the highest id assigned so far
 */
public record RunHistory<O extends RunResult<O>>(
    List<RunEntry<O>> runs, int currentRunId, int lastRunId) {
  public static final int MAX_RUNS = 2000;
  public static final long MAX_BYTES = 256L << 20;

  public static <O extends RunResult<O>> RunHistory<O> empty() {
    return new RunHistory<>(List.of(), 0, 0);
  }

  public static <O extends RunResult<O>> RunHistory<O> of(O result) {
    return RunHistory.<O>empty().withRun(result);
  }

  public Optional<RunEntry<O>> findRun(int id) {
    return runs.reversed().stream().filter(run -> run.id() == id).findFirst();
  }

  public Optional<RunEntry<O>> findCurrentRun() {
    return findRun(currentRunId);
  }

  /** Finds the entry that holds any iteration of the same run as {@code result}. */
  public Optional<RunEntry<O>> findEntryOf(O result) {
    return Stream.concat(findCurrentRun().stream(), runs.stream())
        .filter(run -> run.result().isSameRun(result))
        // A run that this version does not reproduce must not be replaced by its replay.
        .filter(run -> VerifiedReplay.haveSameCosts(run.result(), result))
        .findFirst();
  }

  /**
   * Appends {@code result} as the current run, named by how it differs from the previous current
   * run.
   */
  public RunHistory<O> withRun(O result) {
    String name = RunDiff.generateName(findCurrentRun().map(RunEntry::result), result);
    List<RunEntry<O>> retained = new ArrayList<>(runs);
    retained.add(new RunEntry<>(lastRunId + 1, name, false, result));
    return new RunHistory<>(List.copyOf(retained), lastRunId + 1, lastRunId + 1);
  }

  /**
   * Returns the oldest runs to archive if the unprotected ones exceed {@code MAX_RUNS} or {@code
   * MAX_BYTES}. It leaves three quarters of each limit, so that archives are few. A run is
   * protected if it is current, pinned, or has an id up to {@code lastSavedRunId}. Shared targets
   * count once.
   */
  public List<RunEntry<O>> findExcessRuns(int lastSavedRunId) {
    Predicate<RunEntry<O>> isProtected =
        run -> run.pinned() || run.id() == currentRunId || run.id() <= lastSavedRunId;
    Set<CenteredGrid> countedTargets = Collections.newSetFromMap(new IdentityHashMap<>());
    runs.stream()
        .filter(isProtected)
        .forEach(run -> countedTargets.addAll(run.result().listTargets()));
    List<RunEntry<O>> excess = new ArrayList<>();
    long bytes = 0;
    int count = 0;
    for (RunEntry<O> run : runs.reversed().stream().filter(isProtected.negate()).toList()) {
      count++;
      bytes += run.result().estimateBytes();
      for (CenteredGrid target : run.result().listTargets()) {
        bytes += countedTargets.add(target) ? Double.BYTES * target.extent().area() : 0;
      }
      if (count > MAX_RUNS * 3 / 4 || bytes > MAX_BYTES * 3 / 4) {
        excess.add(run);
      }
    }
    return count > MAX_RUNS || bytes > MAX_BYTES ? List.copyOf(excess.reversed()) : List.of();
  }

  /**
   * Returns false if reopening the same dataset with the default settings would reproduce every
   * run.
   */
  public boolean hasUserChanges() {
    return runs.stream()
        .anyMatch(run ->
            run.pinned()
                || !run.result().isRandomlyInitialized()
                || !run.name().equals(RunDiff.generateName(Optional.empty(), run.result()))
                || run.result()
                    .getSettings()
                    .differsIn(Settings.DEFAULTS, run.result().getParameters()));
  }

  public RunHistory<O> withCurrentRun(int id) {
    return new RunHistory<>(runs, id, lastRunId);
  }

  /** Applies {@code update} to the run with this {@code id}, if it exists. */
  public RunHistory<O> withUpdatedRun(int id, UnaryOperator<RunEntry<O>> update) {
    return withUpdatedRuns(run -> run.id() == id ? update.apply(run) : run);
  }

  public RunHistory<O> withUpdatedRuns(UnaryOperator<RunEntry<O>> update) {
    return new RunHistory<>(runs.stream().map(update).toList(), currentRunId, lastRunId);
  }

  public RunHistory<O> withoutRuns(List<Integer> ids) {
    return new RunHistory<>(
        runs.stream().filter(run -> !ids.contains(run.id())).toList(), currentRunId, lastRunId);
  }

  /** Reinserts {@code deleted} runs in id order. */
  public RunHistory<O> withRestoredRuns(List<RunEntry<O>> deleted) {
    return new RunHistory<>(
        Stream.concat(runs.stream(), deleted.stream())
            .sorted(Comparator.comparingInt(RunEntry::id))
            .toList(),
        currentRunId,
        lastRunId);
  }
}
