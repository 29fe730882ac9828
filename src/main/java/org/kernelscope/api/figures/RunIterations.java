package org.kernelscope.api.figures;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.history.VerifiedReplay;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.export.ExportableFigure;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.page.Subfigure;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.LazySubfigure;

/**
 * Draws one run at any of its iterations.
 *
 * @param finalState the stored state of the last iteration
 * @param sourceFactory creates a source of the earlier states
 * @param firstFrame the iteration at which an animation starts
 */
record RunIterations<S>(
    RunResult<?> result, S finalState, Supplier<StateSource<S>> sourceFactory, int firstFrame) {
  private static final int MAX_FRAMES = 48;

  /** Returns the state at iterations that are requested in increasing order. */
  @FunctionalInterface
  interface StateSource<S> {
    S get(int iteration, CancellationToken cancellation);
  }

  /** For states that follow from the stored result. */
  static <S> RunIterations<S> ofStored(RunResult<?> result, IntFunction<S> stateAt) {
    return new RunIterations<>(
        result,
        stateAt.apply(result.getIterationCount()),
        () -> (iteration, _) -> stateAt.apply(iteration),
        0);
  }

  /** For states that only a {@link VerifiedReplay} recovers. */
  static <S> RunIterations<S> ofReplay(
      RunResult<?> result,
      S finalState,
      Supplier<IterativeSolver<S>> solverFactory,
      ToDoubleFunction<S> costFunction) {
    return new RunIterations<>(
        result,
        finalState,
        () -> new VerifiedReplay<>(solverFactory.get(), costFunction, result)::advanceTo,
        0);
  }

  RunIterations<S> withFirstFrame(int iteration) {
    return new RunIterations<>(result, finalState, sourceFactory, iteration);
  }

  /** Creates the subfigure of the requested iteration, with an animation that leads to it. */
  LazySubfigure createSubfigure(
      FigureSpec spec,
      String caption,
      Function<S, Figure> figureFactory,
      CancellationToken cancellation) {
    int iteration = resolveIteration(spec);
    return new LazySubfigure(
        caption,
        FigureMetadata.of(result).with("Iteration", Integer.toString(iteration)),
        () ->
            figureFactory.apply(
                iteration == result.getIterationCount()
                    ? finalState
                    : sourceFactory.get().get(iteration, cancellation)),
        Optional.of(createAnimation(iteration, figureFactory)),
        Optional.empty());
  }

  private int resolveIteration(FigureSpec spec) {
    int requested = spec.options().get(FigureSpec.ITERATION).orElse(result.getIterationCount());
    if (requested > result.getIterationCount()) {
      throw new InvalidInputException(
          "The run has only %s, so iteration %s cannot be drawn."
              .formatted(
                  NumberFormats.formatCount(result.getIterationCount(), "iteration"), requested));
    }
    return requested;
  }

  /** Samples every iteration of a short run; for a long run, the spacing grows quadratically. */
  private ExportableFigure.AnimationFrames createAnimation(
      int lastIteration, Function<S, Figure> figureFactory) {
    int length = lastIteration - firstFrame;
    int[] frameIterations =
        IntStream.rangeClosed(0, MAX_FRAMES)
            .map(i ->
                firstFrame
                    + Math.max(
                        Math.min(i, length),
                        (int) Math.round(length * Math.pow((double) i / MAX_FRAMES, 2))))
            .distinct()
            .toArray();
    return cancellation -> {
      StateSource<S> source = sourceFactory.get();
      return IntStream.of(frameIterations)
          .mapToObj(iteration ->
              new Subfigure(
                  "iteration " + NumberFormats.formatInteger(iteration),
                  figureFactory.apply(
                      iteration == result.getIterationCount()
                          ? finalState
                          : source.get(iteration, cancellation))))
          .toList();
    };
  }
}
