package org.kernelscope.ui.runs;

import java.util.function.BiFunction;
import org.kernelscope.api.figures.FigureService;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;

/** Gives background tasks a {@link FigureService} for the window's workspace. */
@FunctionalInterface
public interface FigureServiceSource {
  /**
   * Returns a thread-safe factory of services for a snapshot of the workspace. Call it on the UI
   * thread.
   */
  BiFunction<CancellationToken, ProgressListener, FigureService> createServiceFactory();
}
