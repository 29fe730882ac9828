package org.kernelscope.ui.runs;

import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.api.figures.FigureService;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.runs.CostComparisonPlot;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.StyledView;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.concurrent.TaskExecutor;
import org.kernelscope.ui.parameters.SettingsModel;

/**
 * The view model of a comparison of costs. It repeats the runs in the background if the plot
 * requires that.
 */
final class CostComparisonModel {
  private final FigureServiceSource services;
  private final LatestTaskExecutor executor;
  private final SettingsModel options;
  private final ObjectProperty<Figure> figure = new SimpleObjectProperty<>(Drawable.BLANK);
  private final StringProperty error = new SimpleStringProperty("");
  private final StringProperty method = new SimpleStringProperty("");

  /** The specification of the displayed figure, with its results. */
  private FigureSpec spec;

  CostComparisonModel(
      FigureSpec initialSpec, FigureServiceSource services, TaskExecutor taskExecutor) {
    this.services = services;
    spec = initialSpec;
    executor = new LatestTaskExecutor(taskExecutor, "costs");
    options = new SettingsModel(initialSpec.options(), Settings::with);
    options.settingsProperty().subscribe(this::load);
  }

  /** The values of {@link FigureSpec#COMPARISON_OPTIONS}. */
  SettingsModel getOptions() {
    return options;
  }

  LatestTaskExecutor getExecutor() {
    return executor;
  }

  FigureSpec getSpec() {
    return spec;
  }

  ObservableValue<Figure> figureProperty() {
    return figure;
  }

  ObservableValue<String> errorProperty() {
    return error;
  }

  /** A sentence that says which costs are plotted. */
  ObservableValue<String> methodProperty() {
    return method;
  }

  private void load(Settings newOptions) {
    var serviceFactory = services.createServiceFactory();
    FigureSpec requested = spec.withOptions(newOptions);
    error.set("");
    executor.start(
        (cancellation, progress) -> {
          FigureService service = serviceFactory.apply(cancellation, progress);
          return service.drawView(StyledView.of(service.embedResults(requested)));
        },
        view -> {
          spec = view.spec();
          figure.set(view.figure().panels().getFirst().figure());
          method.set(describeMethod());
        },
        failure -> error.set(ErrorMessages.formatMessage(failure)));
  }

  private String describeMethod() {
    if (figure.get() instanceof Plot plot && CostComparisonPlot.NORMALIZED_GAP.equals(plot.y())) {
      return "The objectives differ, so each run is measured against its own lowest cost.";
    }
    return spec.embeddedResults().costs().isPresent()
        ? "One objective for all runs: evaluated on all the data, without γ₁’s term."
        : "";
  }
}
