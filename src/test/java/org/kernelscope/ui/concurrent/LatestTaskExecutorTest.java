package org.kernelscope.ui.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.kernelscope.ui.ManualTaskExecutor;

class LatestTaskExecutorTest {
  private final ManualTaskExecutor executor = new ManualTaskExecutor();
  private final LatestTaskExecutor tasks = new LatestTaskExecutor(executor, "test");
  private final List<Object> delivered = new ArrayList<>();

  @Test
  void startDiscardsTheUndeliveredResultOfTheEarlierTask() {
    tasks.start((_, _) -> "first", delivered::add, delivered::add);
    executor.runBackgroundTasks();
    tasks.start((_, _) -> "second", delivered::add, delivered::add);
    assertThat(tasks.busyProperty().get()).isTrue();
    executor.runAll();

    assertThat(delivered).containsExactly("second");
    assertThat(tasks.busyProperty().get()).isFalse();
  }

  @Test
  void enqueueKeepsTheComputedResultAndReplacesTheQueuedTask() {
    tasks.enqueue(() -> 1, delivered::add, delivered::add);
    executor.runBackgroundTasks();
    tasks.enqueue(() -> 2, delivered::add, delivered::add);
    tasks.enqueue(() -> 3, delivered::add, delivered::add);
    executor.runAll();

    assertThat(delivered).containsExactly(1, 3);
  }

  @Test
  void errorIsReportedAndEndsTheBusyState() {
    var error = new StackOverflowError();
    tasks.start(
        (_, _) -> {
          throw error;
        },
        delivered::add,
        delivered::add);
    executor.runAll();

    assertThat(delivered).containsExactly(error);
    assertThat(tasks.busyProperty().get()).isFalse();
  }

  @Test
  void cancelDiscardsProgressAndResult() {
    tasks.start(
        (_, progress) -> {
          progress.report("Reading", 0.5);
          return "result";
        },
        delivered::add,
        delivered::add);
    executor.runBackgroundTasks();
    tasks.cancel();
    executor.runAll();

    assertThat(delivered).isEmpty();
    assertThat(tasks.activityProperty().get()).isEmpty();
  }

  @Test
  void coalesceDeliversOnlyTheLatestValueOfEachFrame() {
    Consumer<Integer> updates = executor.coalesce(delivered::add);
    List.of(1, 2, 3).forEach(updates);
    executor.runAll();
    updates.accept(4);
    executor.runAll();

    assertThat(delivered).containsExactly(3, 4);
  }
}
