package org.kernelscope.ui.browser;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import org.kernelscope.data.Labels;
import org.kernelscope.ui.controls.Widgets;

/** Chooses the class whose images are shown. It hides itself for data without labels. */
public final class ClassFilter extends ComboBox<String> {
  private boolean updating;

  public ClassFilter(DatasetModel datasets) {
    setAccessibleText("Class");
    setMaxWidth(Double.MAX_VALUE);
    Widgets.addTooltip(this, "Show one class only; learning still uses them all");
    Widgets.bindVisible(
        datasets.loadedDatasetProperty().map(loaded -> loaded.dataset().labels().isPresent()),
        this);
    datasets
        .loadedDatasetProperty()
        .subscribe(loaded -> {
          updating = true;
          List<String> classes = loaded.dataset().labels().map(Labels::classes).orElse(List.of());
          getItems()
              .setAll(
                  Stream.concat(
                          Stream.of("All classes"),
                          classes.stream().map(ClassFilter::formatClassName))
                      .toList());
          getSelectionModel().select(datasets.selectedClassProperty().get() + 1);
          updating = false;
        });
    datasets
        .selectedClassProperty()
        .subscribe(index -> getSelectionModel().select(index.intValue() + 1));
    getSelectionModel()
        .selectedIndexProperty()
        .subscribe((_, index) -> {
          if (!updating && index.intValue() >= 0) {
            datasets.selectedClassProperty().set(index.intValue() - 1);
          }
        });
  }

  /** Prefixes a numeric class name with "Class". */
  public static String formatClassName(String name) {
    return name.chars().allMatch(Character::isDigit) ? "Class " + name : name;
  }
}
