package org.kernelscope.core.error;

/**
 * The user's data or settings are invalid. The message is a complete sentence that names the cause,
 * and is displayed unchanged.
 */
public class InvalidInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InvalidInputException(String message) {
    super(message);
  }

  public InvalidInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
