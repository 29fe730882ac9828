package org.kernelscope.core.error;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.logging.FileHandler;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.kernelscope.core.AppInfo;

/**
 * Configures {@link System.Logger}'s backend. That happens once, on first use, so a command that
 * logs nothing opens no log file.
 */
public final class Logging {
  private static final int MAX_FILE_BYTES = 1 << 20;

  /** A field, because the backend references its loggers weakly. */
  private static final Logger ROOT = Logger.getLogger("org.kernelscope");

  private static final String DESTINATION = openLogFile();

  private Logging() {}

  /** Returns the logger for a class. */
  public static System.Logger getLogger(Class<?> owner) {
    return System.getLogger(owner.getName());
  }

  /** Returns the log file's path, or "standard error" if the file cannot be written. */
  static String getDestination() {
    return DESTINATION;
  }

  private static String openLogFile() {
    String file = AppInfo.getLogFile().toString();
    try {
      Files.createDirectories(AppInfo.getUserDataDirectory());
      var handler = new FileHandler(file.replace("%", "%%"), MAX_FILE_BYTES, 1, true);
      handler.setEncoding(StandardCharsets.UTF_8.name());
      handler.setFormatter(new SimpleFormatter());
      ROOT.addHandler(handler);
      ROOT.setUseParentHandlers(false);
      return file;
    } catch (IOException _) {
      return "standard error";
    }
  }
}
