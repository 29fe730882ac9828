package org.kernelscope.core.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.error.InvalidInputException;

class WorkerPoolTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void resultsAreMergedInIndexOrder(int threadCount) {
    List<Integer> merged = new ArrayList<>();
    try (var workers = new WorkerPool(threadCount)) {
      workers.mapAndMerge(5000, CancellationToken.NEVER, i -> i, merged::add);
    }
    assertThat(merged).isEqualTo(IntStream.range(0, 5000).boxed().toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void exceptionOnAnyThreadPropagatesUnchanged(int threadCount) {
    var failure = new InvalidInputException("Image 700 is damaged.");
    try (var workers = new WorkerPool(threadCount)) {
      assertThatThrownBy(() ->
              workers.forEach(
                  1000,
                  CancellationToken.NEVER,
                  i -> {
                    if (i == 700) {
                      throw failure;
                    }
                  }))
          .isSameAs(failure);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void cancellationStopsFurtherTasks(int threadCount) {
    var completedCount = new AtomicInteger();
    try (var workers = new WorkerPool(threadCount)) {
      assertThatThrownBy(() ->
              workers.forEach(
                  1000, () -> completedCount.get() >= 10, _ -> completedCount.incrementAndGet()))
          .isInstanceOf(CancellationException.class);
    }
    assertThat(completedCount.get()).isBetween(10, 9 + threadCount);
  }
}
