package org.kernelscope.ui;

import com.sun.glass.ui.Application;
import java.io.File;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;

/**
 * Receives the files that macOS opens from the Finder or the Dock, which arrive as events and not
 * as arguments. JavaFX has no public API for them, and {@code java.awt.Desktop} would have to take
 * over the application delegate, including Quit.
 */
final class OpenFileHandler extends Application.EventHandler {
  private final Application.EventHandler toolkitHandler;
  private final Consumer<String> opener;

  private OpenFileHandler(Application.EventHandler toolkitHandler, Consumer<String> opener) {
    this.toolkitHandler = toolkitHandler;
    this.opener = opener;
  }

  /** Call on the JavaFX thread. Glass then resends the event that launched the application. */
  static void install(Consumer<String> opener) {
    Application glass = Application.GetApplication();
    glass.setEventHandler(new OpenFileHandler(glass.getEventHandler(), opener));
  }

  /** Opens the first file that exists: the launch event can also name the main class. */
  @Override
  public void handleOpenFilesAction(Application application, long time, String[] files) {
    Stream.of(files)
        .filter(file -> new File(file).exists())
        .findFirst()
        .ifPresent(file -> Platform.runLater(() -> opener.accept(file)));
  }

  @Override
  public void handleQuitAction(Application application, long time) {
    toolkitHandler.handleQuitAction(application, time);
  }

  @Override
  public void handlePreferencesChanged(Map<String, Object> preferences) {
    toolkitHandler.handlePreferencesChanged(preferences);
  }
}
