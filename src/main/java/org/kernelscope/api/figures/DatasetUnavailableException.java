package org.kernelscope.api.figures;

import org.kernelscope.core.error.InvalidInputException;

/** A figure needs the dataset of its run, which cannot be loaded from where it was. */
public final class DatasetUnavailableException extends InvalidInputException {
  private static final long serialVersionUID = 1;

  DatasetUnavailableException(InvalidInputException cause) {
    super(cause.getMessage() + " This figure needs that data.", cause);
  }
}
