package org.kernelscope.core.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kernelscope.core.concurrent.SolverRunner.RunState;
import org.kernelscope.core.concurrent.SolverRunner.Status;
import org.kernelscope.core.error.InvalidInputException;

@Timeout(20)
class SolverRunnerTest {
  private final BlockingQueue<Status<Integer>> statuses = new LinkedBlockingQueue<>();
  private final SolverRunner<Integer> runner = new SolverRunner<>("test", statuses::add);

  /** Adds {@code increment} at each step. Each step after the first acquires a permit. */
  private static final class Counter implements IterativeSolver<Integer> {
    private final int increment;
    private final int end;
    private final Semaphore permits;
    private int value;
    private boolean evaluated;

    Counter(int start, int increment, int stepCount, Semaphore permits) {
      this.increment = increment;
      this.permits = permits;
      value = start;
      end = start + stepCount * increment;
    }

    @Override
    public Integer getSnapshot() {
      return value;
    }

    @Override
    public void step(CancellationToken cancellation) {
      while (evaluated && !permits.tryAcquire()) {
        cancellation.throwIfCancelled();
        Thread.onSpinWait();
      }
      value += evaluated ? increment : 0;
      evaluated = true;
    }

    @Override
    public boolean isFinished() {
      return value == end;
    }
  }

  @AfterEach
  void close() {
    runner.close();
  }

  @Test
  void warmStartContinuesFromLatestSnapshotAndRestartDoesNot() throws InterruptedException {
    runner.restart(createCounterFactory(1, 5));
    assertThat(waitForState(RunState.FINISHED)).isEqualTo(5);
    runner.warmStart(createCounterFactory(10, 3));
    assertThat(waitForState(RunState.FINISHED)).isEqualTo(35);
    runner.restart(createCounterFactory(10, 3));
    assertThat(waitForState(RunState.FINISHED)).isEqualTo(30);
  }

  @Test
  void pausedRunEvaluatesInitialPointAndThenSingleSteps() throws InterruptedException {
    runner.pause();
    runner.restart(createCounterFactory(1, 9));
    assertThat(waitUntil(Status::upToDate).snapshot()).contains(0);
    runner.step();
    runner.step();
    assertThat(waitUntil(status -> status.snapshot().equals(Optional.of(2))).state())
        .isEqualTo(RunState.PAUSED);
    assertThat(statuses.poll(50, TimeUnit.MILLISECONDS)).isNull();
    runner.play();
    assertThat(waitForState(RunState.FINISHED)).isEqualTo(9);
  }

  @Test
  void restartCancelsBlockedStep() throws InterruptedException {
    runner.restart((_, _) -> new Counter(0, 1, 5, new Semaphore(0)));
    waitUntil(Status::upToDate);
    runner.restart(createCounterFactory(7, 1));
    assertThat(waitForState(RunState.FINISHED)).isEqualTo(7);
  }

  @Test
  void warmStartsWaitForOneUpdateAndOnlyTheNewestRuns() throws InterruptedException {
    var permits = new Semaphore(0);
    runner.restart((_, _) -> new Counter(0, 1, 5, permits));
    waitUntil(Status::upToDate);
    List.of(10, 100, 1000)
        .forEach(increment -> runner.warmStart(createCounterFactory(increment, 1)));
    permits.release();
    assertThat(waitForState(RunState.FINISHED)).isEqualTo(1001);
  }

  @Test
  void failureReportsMessageAndRetainsLastSnapshot() throws InterruptedException {
    runner.restart(createCounterFactory(1, 4));
    waitForState(RunState.FINISHED);
    runner.warmStart((_, _) -> {
      throw new InvalidInputException("Too large.");
    });
    assertThat(waitUntil(status -> status.state() == RunState.FAILED))
        .isEqualTo(new Status<>(Optional.of(4), false, RunState.FAILED, "Too large."));
    runner.warmStart(createCounterFactory(10, 1));
    assertThat(waitForState(RunState.FINISHED)).isEqualTo(14);
  }

  @Test
  void errorIsReportedAndTheRunnerSurvivesIt() throws InterruptedException {
    runner.restart((_, _) -> {
      throw new StackOverflowError();
    });
    assertThat(waitUntil(status -> status.state() == RunState.FAILED).errorMessage())
        .contains("StackOverflowError");
    runner.restart(createCounterFactory(1, 2));
    assertThat(waitForState(RunState.FINISHED)).isEqualTo(2);
  }

  @Test
  void playReplaysFinishedRunFromItsInitialPoint() throws InterruptedException {
    runner.restart(createCounterFactory(1, 4));
    waitForState(RunState.FINISHED);
    runner.warmStart(createCounterFactory(10, 2));
    waitForState(RunState.FINISHED);
    runner.play();
    assertThat(waitUntil(Status::upToDate).snapshot()).contains(4);
    assertThat(waitForState(RunState.FINISHED)).isEqualTo(24);
  }

  private static SolverRunner.SolverFactory<Integer> createCounterFactory(
      int increment, int stepCount) {
    return (initial, _) ->
        new Counter(initial.orElse(0), increment, stepCount, new Semaphore(stepCount));
  }

  private int waitForState(RunState state) throws InterruptedException {
    return waitUntil(status -> status.state() == state).snapshot().orElseThrow();
  }

  private Status<Integer> waitUntil(Predicate<Status<Integer>> condition)
      throws InterruptedException {
    Status<Integer> status = statuses.take();
    while (!condition.test(status)) {
      status = statuses.take();
    }
    return status;
  }
}
