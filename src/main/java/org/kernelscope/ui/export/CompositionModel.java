package org.kernelscope.ui.export;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.api.figures.DrawnView;
import org.kernelscope.api.figures.FigureService;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.page.Page;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.StyledView;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.runs.FigureServiceSource;

/**
 * The view model of a figure's views: their order, runs, options and styles. It passes the composed
 * figure to the {@link ExportModel}.
 */
final class CompositionModel {
  private final ExportModel export;
  private final FigureServiceSource services;
  private final ObjectProperty<List<DrawnView>> views = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Integer> selectedIndex = new SimpleObjectProperty<>(0);
  private final SettingsModel viewStyle = new SettingsModel(Settings.DEFAULTS, Page::updateStyle);
  private final SettingsModel viewOptions = new SettingsModel(Settings.DEFAULTS, Settings::with);

  CompositionModel(ExportModel export, FigureServiceSource services) {
    this.export = export;
    this.services = services;
    viewStyle
        .settingsProperty()
        .subscribe((_, style) ->
            findSelectedView()
                .filter(view -> !view.style().equals(style))
                .ifPresent(view -> replaceView(selectedIndex.get(), view.withStyle(style))));
    viewOptions
        .settingsProperty()
        .subscribe((_, options) ->
            findSelectedView()
                .filter(view -> !view.spec().options().equals(options))
                .ifPresent(view -> reloadSelectedView(view.spec().withOptions(options))));
  }

  ObservableValue<List<DrawnView>> viewsProperty() {
    return views;
  }

  ObservableValue<Integer> selectedIndexProperty() {
    return selectedIndex;
  }

  /** The {@link FigureStyleParameters#PANEL} options of the selected view. */
  SettingsModel getViewStyle() {
    return viewStyle;
  }

  /** The {@link FigureSpec#OPTIONS} of the selected view. */
  SettingsModel getViewOptions() {
    return viewOptions;
  }

  Optional<DrawnView> findSelectedView() {
    return views.get().stream().skip(selectedIndex.get()).findFirst();
  }

  void selectView(int index) {
    selectedIndex.set(index);
    findSelectedView()
        .ifPresent(view -> {
          viewStyle.replace(view.style());
          viewOptions.replace(view.spec().options());
        });
  }

  /** Displays views that are already drawn, and selects the one at {@code index}. */
  void setViews(List<DrawnView> newViews, int index) {
    views.set(newViews);
    selectView(index);
    export.setFigure(DrawnView.compose(newViews));
  }

  /** Draws views in the background and appends them. */
  void addViews(List<StyledView> added) {
    load(
        added,
        drawn -> {
          if (views.get().size() == 1) {
            export.widenForPanels();
          }
          setViews(
              Stream.concat(views.get().stream(), drawn.stream()).toList(), views.get().size());
        });
  }

  /** Removes the selected view, unless it is the only one. */
  void removeSelectedView() {
    if (views.get().size() > 1) {
      List<DrawnView> remaining = new ArrayList<>(views.get());
      remaining.remove(selectedIndex.get().intValue());
      setViews(remaining, Math.min(selectedIndex.get(), remaining.size() - 1));
    }
  }

  /** Swaps the selected view with the one {@code offset} positions later, if there is one. */
  void moveSelectedView(int offset) {
    int target = selectedIndex.get() + offset;
    if (target >= 0 && target < views.get().size()) {
      List<DrawnView> reordered = new ArrayList<>(views.get());
      Collections.swap(reordered, selectedIndex.get(), target);
      setViews(reordered, target);
    }
  }

  /** Shows these runs in the selected view, each at its last iteration. */
  void selectRuns(List<Integer> runNumbers) {
    findSelectedView()
        .map(DrawnView::spec)
        .ifPresent(spec ->
            reloadSelectedView(
                spec.withRuns(runNumbers)
                    .with(FigureSpec.PAPER_TREE, false)
                    .with(FigureSpec.ITERATION, Optional.empty())));
  }

  private void reloadSelectedView(FigureSpec spec) {
    int index = selectedIndex.get();
    load(
        List.of(StyledView.of(spec)),
        drawn -> replaceView(index, drawn.getFirst().withStyle(views.get().get(index).style())));
  }

  private void replaceView(int index, DrawnView view) {
    List<DrawnView> updated = new ArrayList<>(views.get());
    updated.set(index, view);
    setViews(updated, selectedIndex.get());
  }

  private void load(List<StyledView> requested, Consumer<List<DrawnView>> onDrawn) {
    var serviceFactory = services.createServiceFactory();
    export
        .getExportExecutor()
        .start(
            (cancellation, progress) -> {
              FigureService service = serviceFactory.apply(cancellation, progress);
              return requested.stream()
                  .map(view -> service.drawView(view.withSpec(service.embedResults(view.spec()))))
                  .toList();
            },
            onDrawn,
            export::reportFailure);
  }
}
