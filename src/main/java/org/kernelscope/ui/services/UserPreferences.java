package org.kernelscope.ui.services;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Predicate;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.error.Logging;
import org.kernelscope.core.io.AtomicFileWriter;

/**
 * Window settings that persist between launches. They hold no user work, so read and write errors
 * are not shown.
 */
public final class UserPreferences {
  /** No path can contain this character. */
  private static final String LIST_SEPARATOR = "\0";

  private final Path file;
  private final Properties values = new Properties();

  public UserPreferences(Path directory) {
    file = directory.resolve("preferences.properties");
    try (var in = Files.newInputStream(file)) {
      values.load(in);
    } catch (IOException | IllegalArgumentException _) {
      values.clear();
    }
    // Release 1.0.0 stored the recent files under the keys recent.0, recent.1 and so on.
    List<String> recentFiles = new ArrayList<>();
    while (values.remove("recent." + recentFiles.size()) instanceof String path) {
      recentFiles.add(path);
    }
    if (!recentFiles.isEmpty()) {
      putList("recent", recentFiles);
    }
  }

  public Optional<String> getString(String key) {
    return Optional.ofNullable(values.getProperty(key));
  }

  public int getInt(String key, int defaultValue) {
    return getString(key)
        .filter(text -> text.matches("\\d{1,9}"))
        .map(Integer::valueOf)
        .orElse(defaultValue);
  }

  public List<String> getList(String key) {
    return getString(key)
        .filter(Predicate.not(String::isEmpty))
        .map(text -> List.of(text.split(LIST_SEPARATOR)))
        .orElse(List.of());
  }

  public void put(String key, Object value) {
    values.setProperty(key, value.toString());
  }

  public void putList(String key, List<String> items) {
    put(key, String.join(LIST_SEPARATOR, items));
  }

  public void save() {
    try {
      AtomicFileWriter.write(file, out -> values.store(out, null));
    } catch (InvalidInputException e) {
      Logging.getLogger(UserPreferences.class)
          .log(System.Logger.Level.WARNING, "Cannot save the preferences", e);
    }
  }
}
