package org.kernelscope.data.source;

import com.google.errorprone.annotations.FormatMethod;
import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.kernelscope.core.error.InvalidInputException;

/** Creates the messages for input that cannot be read. */
public final class ReadErrors {
  private ReadErrors() {}

  /** Creates an exception whose message is formatted independently of the locale. */
  @FormatMethod
  public static InvalidInputException createError(String format, Object... arguments) {
    return new InvalidInputException(String.format(Locale.ROOT, format, arguments));
  }

  /** Returns the exception to throw for a failed read. Unwraps this program's own exceptions. */
  public static RuntimeException wrapFailure(String file, Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof InvalidInputException || cause instanceof CancellationException) {
        return (RuntimeException) cause;
      }
    }
    return new InvalidInputException(
        file + " cannot be read: " + describeCause(failure) + ".", failure);
  }

  /** Returns the cause as a clause with no full stop. */
  public static String describeCause(Throwable failure) {
    Throwable cause = failure.getCause();
    String message =
        Objects.toString(failure.getMessage(), "")
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("[.\\s]+$", "");
    return switch (failure) {
      case EOFException _ -> "the file ends before its data does";
      case AccessDeniedException _ -> "permission denied";
      case NoSuchFileException _ -> "it does not exist";
      case Throwable _ when cause != null -> describeCause(cause);
      case InvalidInputException _ -> message;
      case OutOfMemoryError _ -> "it needs more memory than is available";
      default -> "decoding failed" + (message.isEmpty() ? "" : " (" + message + ")");
    };
  }
}
