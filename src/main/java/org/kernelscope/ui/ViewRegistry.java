package org.kernelscope.ui;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.ui.services.View;

/** The window's views by title. Each is created lazily, when first selected. */
final class ViewRegistry {
  private final Map<String, Supplier<View>> factories = new LinkedHashMap<>();
  private final Map<String, View> instances = new HashMap<>();
  private final StringProperty title;

  ViewRegistry(String initialTitle) {
    title = new SimpleStringProperty(initialTitle);
    title.subscribe((previous, selected) -> {
      getView(previous).setActive(false);
      getView(selected).setActive(true);
    });
  }

  void add(String name, Supplier<View> factory) {
    factories.put(name, factory);
  }

  List<String> getTitles() {
    return List.copyOf(factories.keySet());
  }

  StringProperty selectedTitleProperty() {
    return title;
  }

  ObservableValue<View> selectedViewProperty() {
    return title.map(this::getView);
  }

  private View getView(String name) {
    return instances.computeIfAbsent(name, _ -> Objects.requireNonNull(factories.get(name)).get());
  }
}
