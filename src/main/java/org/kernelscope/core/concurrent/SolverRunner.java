package org.kernelscope.core.concurrent;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.error.ErrorMessages;

/**
 * Runs an {@link IterativeSolver} on a dedicated thread, with play, pause and single step. The
 * newest request replaces any pending one, and no call blocks on the solver.
 *
 * @param <S> the solver's snapshot
 */
public final class SolverRunner<S> implements AutoCloseable {
  /** The first step only evaluates the initial point, so the second is the first update. */
  private static final int STEPS_UNTIL_FIRST_UPDATE = 2;

  private final Consumer<Status<S>> listener;
  private final Playback playback = new Playback();
  private @Nullable Request<S> pendingRequest;
  private @Nullable Request<S> activeRequest;
  private @Nullable IterativeSolver<S> solver;
  private Optional<S> publishedSnapshot = Optional.empty();

  /** The initial point of the next warm start. A restart clears it. */
  private Optional<S> warmStartSnapshot = Optional.empty();

  private String errorMessage = "";
  private boolean finished;
  private boolean closed;
  private int stepCount;

  /** Creates a solver. It is called on the runner's thread, so it may be slow and may throw. */
  @FunctionalInterface
  public interface SolverFactory<S> {
    /** Starts from {@code initial}, or from the seed if it is empty. */
    IterativeSolver<S> create(Optional<S> initial, CancellationToken cancellation);
  }

  /** The state of the current run. */
  public enum RunState {
    RUNNING,
    PAUSED,
    FINISHED,
    FAILED
  }

  /**
   * The runner's state at one instant.
   *
   * @param snapshot the last valid snapshot, which is retained after a failure
   * @param upToDate whether the snapshot belongs to the newest request
   * @param errorMessage empty unless the state is {@code FAILED}
   */
  public record Status<S>(
      Optional<S> snapshot, boolean upToDate, RunState state, String errorMessage) {}

  private enum RequestType {
    /** Waits for the current run's first update. */
    WARM_START,
    /** Cancels the current run at once. */
    IMMEDIATE,
    /** Cancels the current run at once, and starts only when played. */
    DEFERRED
  }

  private record Request<S>(SolverFactory<S> factory, RequestType type, Optional<S> initial) {}

  /** The listener receives every change, in order, and must not block. */
  public SolverRunner(String threadName, Consumer<Status<S>> listener) {
    this.listener = listener;
    JobLoop.start(threadName, this::takeJob, e -> fail(ErrorMessages.formatMessage(e)));
  }

  /** Cancels the current run and starts one from the seed. */
  public synchronized void restart(SolverFactory<S> factory) {
    warmStartSnapshot = Optional.empty();
    submit(factory, RequestType.IMMEDIATE);
  }

  /**
   * Starts a run from the latest snapshot. The current run first publishes one update, so that a
   * stream of requests from a slider cannot starve the display.
   */
  public synchronized void warmStart(SolverFactory<S> factory) {
    submit(factory, isPreempted() ? RequestType.IMMEDIATE : RequestType.WARM_START);
  }

  /**
   * Cancels the current run and publishes a stored snapshot, or none. A warm start continues from
   * it, and {@link #play} runs {@code replay} from its beginning.
   */
  public synchronized void restore(Optional<S> snapshot, SolverFactory<S> replay) {
    publishedSnapshot = snapshot;
    warmStartSnapshot = snapshot;
    submit(replay, RequestType.DEFERRED);
  }

  /** Resumes, or replays a finished run from its initial point. */
  public synchronized void play() {
    playback.setPlaying(true);
    if (!replayIfFinished()) {
      publishStatus();
    }
  }

  /** Returns whether any run has been requested or restored. */
  public synchronized boolean hasRequest() {
    return pendingRequest != null || activeRequest != null;
  }

  public synchronized void pause() {
    playback.setPlaying(false);
    playback.clearRequestedSteps();
    publishStatus();
  }

  /** Pauses after one more step, or rewinds a finished run to its initial point. */
  public synchronized void step() {
    playback.setPlaying(false);
    if (!replayIfFinished()) {
      playback.requestStep();
      publishStatus();
    }
  }

  /** Suspends or resumes the solver, independently of the user's pause. */
  public synchronized void setSuspended(boolean suspended) {
    playback.setSuspended(suspended);
    notifyAll();
  }

  /** Throttles playback to at most one step per {@code interval}. */
  public synchronized void setMinStepInterval(Duration interval) {
    playback.setMinStepInterval(interval);
    notifyAll();
  }

  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
  }

  private boolean replayIfFinished() {
    Request<S> request = isDeferred() ? pendingRequest : activeRequest;
    if (request == null || getState() != RunState.FINISHED) {
      return false;
    }
    warmStartSnapshot = request.initial();
    submit(request.factory(), RequestType.IMMEDIATE);
    return true;
  }

  private void submit(SolverFactory<S> factory, RequestType type) {
    pendingRequest = new Request<>(factory, type, Optional.empty());
    playback.clearRequestedSteps();
    publishStatus();
  }

  private synchronized @Nullable Runnable takeJob() throws InterruptedException {
    while (!closed) {
      if (isDeferred()) {
        solver = null;
      } else if (pendingRequest != null && isSuperseded()) {
        return activate(
            new Request<>(pendingRequest.factory(), pendingRequest.type(), warmStartSnapshot));
      }
      IterativeSolver<S> current = solver;
      long delayNanos = playback.getDelayNanos(stepCount == 0);
      if (current == null || !canStep()) {
        wait();
      } else if (delayNanos > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, delayNanos);
      } else {
        playback.recordStepStart();
        return () -> {
          current.step(this::isStepCancelled);
          completeStep(current);
        };
      }
    }
    return null;
  }

  /** Makes {@code request} the active one, and returns the job that creates its solver. */
  private Runnable activate(Request<S> request) {
    activeRequest = request;
    pendingRequest = null;
    solver = null;
    stepCount = 0;
    finished = false;
    errorMessage = "";
    return () -> installSolver(request.factory().create(request.initial(), this::isPreempted));
  }

  private boolean canStep() {
    return solver != null && !finished && playback.allowsStep(stepCount == 0);
  }

  private boolean isDeferred() {
    return pendingRequest != null && pendingRequest.type() == RequestType.DEFERRED;
  }

  private boolean isSuperseded() {
    return pendingRequest != null
        && (isPreempted() || !canStep() || stepCount >= STEPS_UNTIL_FIRST_UPDATE);
  }

  private synchronized boolean isPreempted() {
    return closed || (pendingRequest != null && pendingRequest.type() != RequestType.WARM_START);
  }

  private synchronized boolean isStepCancelled() {
    return closed || isSuperseded() || !canStep();
  }

  private synchronized void installSolver(IterativeSolver<S> created) {
    solver = created;
    // A warm start's initial point is already displayed, and with more statistics.
    if (warmStartSnapshot.isEmpty()) {
      publishSnapshot(created);
    }
  }

  private synchronized void completeStep(IterativeSolver<S> current) {
    playback.recordStepEnd(stepCount == 0);
    stepCount++;
    finished = current.isFinished();
    publishSnapshot(current);
  }

  private void publishSnapshot(IterativeSolver<S> current) {
    if (!isPreempted()) {
      publishedSnapshot = Optional.of(current.getSnapshot());
      warmStartSnapshot = publishedSnapshot;
      publishStatus();
    }
  }

  private synchronized void fail(String message) {
    solver = null;
    errorMessage = message;
    publishStatus();
  }

  private void publishStatus() {
    RunState state = getState();
    boolean upToDate = isDeferred() || (pendingRequest == null && solver != null && stepCount > 0);
    listener.accept(
        new Status<>(
            publishedSnapshot, upToDate, state, state == RunState.FAILED ? errorMessage : ""));
    notifyAll();
  }

  private RunState getState() {
    if (pendingRequest == null && !errorMessage.isEmpty()) {
      return RunState.FAILED;
    }
    if (isDeferred() || (pendingRequest == null && finished)) {
      return RunState.FINISHED;
    }
    return playback.isPlaying() ? RunState.RUNNING : RunState.PAUSED;
  }
}
