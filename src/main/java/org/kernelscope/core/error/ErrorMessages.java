package org.kernelscope.core.error;

import java.io.File;
import java.nio.file.InvalidPathException;
import org.kernelscope.core.AppInfo;

/** Maps a throwable to a message for the user. */
public final class ErrorMessages {
  private ErrorMessages() {}

  /** Returns the message, and logs the stack trace of an unexpected failure. */
  public static String formatMessage(Throwable failure) {
    return switch (failure) {
      case InvalidInputException invalidInput -> String.valueOf(invalidInput.getMessage());
      case InvalidPathException invalidPath ->
          "“%s” is not a path that this system accepts.%s"
              .formatted(invalidPath.getInput(), getLocaleHint(invalidPath.getInput()));
      case OutOfMemoryError _ -> "Out of memory. Use less data, or fewer or smaller kernels.";
      default -> logUnexpected(failure);
    };
  }

  /**
   * Returns a hint to append to a message about a missing path, or an empty string. Under the C
   * locale the JVM replaces non-ASCII characters of the arguments and the working directory with
   * U+FFFD.
   */
  public static String getLocaleHint(String path) {
    return new File(path).getAbsolutePath().indexOf('\uFFFD') < 0
        ? ""
        : " The path has characters that the system’s locale cannot encode: set LC_ALL=C.UTF-8 and try again.";
  }

  private static String logUnexpected(Throwable failure) {
    Logging.getLogger(ErrorMessages.class)
        .log(
            System.Logger.Level.ERROR,
            "Unexpected failure in Kernelscope " + AppInfo.getVersion(),
            failure);
    return "Kernelscope failed unexpectedly (%s). The details are in %s."
        .formatted(failure, Logging.getDestination());
  }
}
