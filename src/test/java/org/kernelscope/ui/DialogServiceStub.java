package org.kernelscope.ui;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import javafx.scene.control.Dialog;
import javafx.stage.FileChooser.ExtensionFilter;
import org.kernelscope.ui.services.DialogService;

/** Returns queued paths from the file choosers, and cancels them when the queue is empty. */
public final class DialogServiceStub implements DialogService {
  private final Queue<Path> paths = new ArrayDeque<>();

  public void addPath(Path path) {
    paths.add(path);
  }

  @Override
  public Optional<Path> chooseFileToOpen(String title, ExtensionFilter... filters) {
    return Optional.ofNullable(paths.poll());
  }

  @Override
  public Optional<Path> chooseFileToSave(String title, String name, ExtensionFilter... filters) {
    return Optional.ofNullable(paths.poll());
  }

  @Override
  public Optional<Path> chooseDirectory(String title) {
    return Optional.ofNullable(paths.poll());
  }

  @Override
  public void show(Dialog<?> dialog) {
    throw new AssertionError("Unexpected dialog: " + dialog.getTitle());
  }
}
