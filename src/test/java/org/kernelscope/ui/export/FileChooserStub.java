package org.kernelscope.ui.export;

import java.nio.file.Path;
import javafx.stage.Window;

/** Replaces the system's file chooser, which TestFX cannot control. */
public final class FileChooserStub {
  private FileChooserStub() {}

  /** Saves from every export dialog that is open. */
  public static void saveAll(Path file) {
    Window.getWindows().stream()
        .flatMap(window -> window.getScene().getRoot().lookupAll(".export").stream())
        .toList()
        .forEach(pane -> {
          if (pane.getUserData() instanceof ExportSession session
              && !pane.lookup("#export-save").isDisabled()) {
            session.save(file);
          }
        });
  }
}
