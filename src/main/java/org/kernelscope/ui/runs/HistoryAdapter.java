package org.kernelscope.ui.runs;

import java.util.Optional;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.parameters.SettingsModel;

/**
 * Adapts a live learner to its run history.
 *
 * @param <S> the solver's snapshot type
 * @param <O> the stored result type
 */
public interface HistoryAdapter<S, O extends RunResult<O>> {
  ObservableRunner<S> getRun();

  SettingsModel getSettingsModel();

  /** The displayed result, or empty while it is out of date for the current settings. */
  ObservableValue<Optional<O>> resultProperty();

  /** Displays a stored result with its settings and dataset, without training. */
  void restoreResult(O saved);

  /** Returns a factory that repeats the run of {@code snapshot} from its initial state. */
  SolverRunner.SolverFactory<S> createReplayFactory(S snapshot);

  /** Returns the cost of the last iteration of {@code snapshot}, which must have one. */
  double getLastCost(S snapshot);

  /**
   * Returns a command line that reproduces {@code result}. May write an input file for that
   * command.
   */
  String formatCommand(O result);
}
