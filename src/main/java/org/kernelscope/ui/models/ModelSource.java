package org.kernelscope.ui.models;

import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.model.TrainedModel;

/**
 * A model that may take long to obtain, so it is requested in the background. It is thread-safe.
 */
@FunctionalInterface
public interface ModelSource {
  TrainedModel getModel(ExecutionContext context);
}
