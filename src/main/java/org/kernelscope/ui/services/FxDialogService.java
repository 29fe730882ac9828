package org.kernelscope.ui.services;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.control.Dialog;
import javafx.scene.control.DialogPane;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Screen;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Shows file choosers, which start in the last used directory, and dialogs owned by the window. */
public final class FxDialogService implements DialogService {

  private static final String DIRECTORY_KEY = "folder";

  private final Window owner;
  private final UserPreferences preferences;

  public FxDialogService(Window owner, UserPreferences preferences) {
    this.owner = owner;
    this.preferences = preferences;
  }

  @Override
  public Optional<Path> chooseFileToOpen(String title, FileChooser.ExtensionFilter... filters) {
    return rememberDirectory(createChooser(title, filters).showOpenDialog(owner));
  }

  @Override
  public Optional<Path> chooseFileToSave(
      String title, String name, FileChooser.ExtensionFilter... filters) {
    FileChooser chooser = createChooser(title, filters);
    chooser.setInitialFileName(name);
    Optional<Path> selected = rememberDirectory(chooser.showSaveDialog(owner));
    if (selected.isEmpty()
        || filters.length == 0
        || Stream.of(filters).anyMatch(filter -> matchesFilter(filter, selected.get()))) {
      return selected;
    }
    var filter = Objects.requireNonNullElse(chooser.getSelectedExtensionFilter(), filters[0]);
    Path extended = Path.of(selected.get() + filter.getExtensions().getFirst().substring(1));
    // The chooser has not confirmed overwriting the extended name.
    return Files.exists(extended)
        ? chooseFileToSave(title, String.valueOf(extended.getFileName()), filters)
        : Optional.of(extended);
  }

  @Override
  public Optional<Path> chooseDirectory(String title) {
    var chooser = new DirectoryChooser();
    chooser.setTitle(title);
    getLastDirectory().ifPresent(chooser::setInitialDirectory);
    return rememberDirectory(chooser.showDialog(owner));
  }

  @Override
  public void show(Dialog<?> dialog) {
    dialog.initOwner(owner);
    DialogPane pane = dialog.getDialogPane();
    Parent root = owner.getScene().getRoot();
    if (!root.getPseudoClassStates().contains(PseudoClass.getPseudoClass("presenting"))) {
      // The font size, which follows the window's size and zoom.
      pane.setStyle(root.getStyle());
    }
    pane.applyCss();
    // Under GTK, the first dialog collapses unless its size, including decorations, is set
    // explicitly.
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    double width = Math.min(screen.getWidth(), Math.ceil(pane.prefWidth(-1)));
    double border = owner.getScene().getX();
    dialog.setWidth(width + 2 * border);
    dialog.setHeight(
        Math.min(screen.getHeight(), pane.prefHeight(width) + owner.getScene().getY() + border));
    dialog.show();
  }

  private FileChooser createChooser(String title, FileChooser.ExtensionFilter... filters) {
    var chooser = new FileChooser();
    chooser.setTitle(title);
    chooser.getExtensionFilters().addAll(filters);
    getLastDirectory().ifPresent(chooser::setInitialDirectory);
    return chooser;
  }

  private static boolean matchesFilter(FileChooser.ExtensionFilter filter, Path file) {
    return filter.getExtensions().stream()
        .anyMatch(glob -> file.toString().toLowerCase(Locale.ROOT).endsWith(glob.substring(1)));
  }

  private Optional<File> getLastDirectory() {
    return preferences.getString(DIRECTORY_KEY).map(File::new).filter(File::isDirectory);
  }

  private Optional<Path> rememberDirectory(@Nullable File choice) {
    Optional<File> selected = Optional.ofNullable(choice);
    selected.map(File::getParent).ifPresent(directory -> preferences.put(DIRECTORY_KEY, directory));
    return selected.map(File::toPath);
  }
}
