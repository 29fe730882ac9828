package org.kernelscope.ui.services;

import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.control.Dialog;
import javafx.stage.FileChooser.ExtensionFilter;

/** Prompts the user for files, and shows dialogs. A cancelled chooser returns empty. */
public interface DialogService {
  ExtensionFilter NPY = new ExtensionFilter("NumPy array", "*.npy");
  ExtensionFilter MAT = new ExtensionFilter("MATLAB file", "*.mat");
  ExtensionFilter CSV = new ExtensionFilter("CSV table", "*.csv");

  Optional<Path> chooseFileToOpen(String title, ExtensionFilter... filters);

  /** Appends the selected filter's extension if no filter matches the entered name. */
  Optional<Path> chooseFileToSave(String title, String name, ExtensionFilter... filters);

  Optional<Path> chooseDirectory(String title);

  /** Shows {@code dialog} with the window's stylesheets, without blocking. */
  void show(Dialog<?> dialog);
}
