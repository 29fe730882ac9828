package org.kernelscope.core;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** The application's version and its per-user paths. */
public final class AppInfo {
  private AppInfo() {}

  public static String getVersion() {
    try (var in =
        Objects.requireNonNull(AppInfo.class.getResourceAsStream("/product.properties"))) {
      var properties = new Properties();
      properties.load(in);
      return properties.getProperty("version");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the directory for preferences and the log. It may be missing or read-only. */
  public static Path getUserDataDirectory() {
    return resolveUserDataDirectory(
        System.getProperty("os.name"), Path.of(System.getProperty("user.home")), System.getenv());
  }

  static Path resolveUserDataDirectory(String osName, Path home, Map<String, String> environment) {
    if (osName.startsWith("Mac")) {
      return home.resolve("Library/Application Support/org.Kernelscope.Kernelscope");
    }
    boolean windows = osName.startsWith("Windows");
    Path configured =
        Path.of(environment.getOrDefault(windows ? "LOCALAPPDATA" : "XDG_DATA_HOME", ""));
    Path base =
        configured.isAbsolute()
            ? configured
            : home.resolve(windows ? "AppData/Local" : ".local/share");
    return base.resolve(windows ? "Kernelscope/Kernelscope/data" : "kernelscope");
  }

  public static Path getLogFile() {
    return getUserDataDirectory().resolve("kernelscope.log");
  }
}
