package org.kernelscope.ui.export;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.image.Image;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.export.ExportableFigure;
import org.kernelscope.figure.export.FigureExporter;
import org.kernelscope.figure.export.PageRasterizer;
import org.kernelscope.figure.page.LengthUnits;
import org.kernelscope.figure.page.Page;
import org.kernelscope.figure.page.PagePreset;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.WindowServices;

/** The view model of the export dialog: options, preview, saving and copying. */
final class ExportModel {
  private static final int MAX_PREVIEW_LINES = 200;

  private final ObjectProperty<ExportableFigure> figure;
  private final SettingsModel style;
  private final ObjectProperty<ExportFormat> format;
  private final ObjectProperty<Double> previewDpi = new SimpleObjectProperty<>(LengthUnits.INCH);
  private final ObjectProperty<RenderedPreview> preview =
      new SimpleObjectProperty<>(
          new RenderedPreview(Optional.empty(), "", "", Set.of(), Map.of(), ""));
  private final StringProperty exportError = new SimpleStringProperty("");
  private final StringProperty previewError = new SimpleStringProperty("");
  private final StringProperty statusText = new SimpleStringProperty("");
  private final LatestTaskExecutor previewExecutor;
  private final LatestTaskExecutor exportExecutor;
  private final WindowServices services;
  private final ExportFormat initialFormat;
  private Optional<Path> savingFile = Optional.empty();
  private boolean closed;

  /** The preview of the file: an image, or text for a text format. */
  record RenderedPreview(
      Optional<Image> image,
      String text,
      String size,
      Set<Parameter<?>> usedOptions,
      Map<Integer, Set<Parameter<?>>> usedOptionsByView,
      String warning) {
    boolean isUsedByView(int viewIndex, Parameter<?> option) {
      return usedOptionsByView.getOrDefault(viewIndex, Set.of()).contains(option);
    }
  }

  ExportModel(
      WindowServices services,
      ExportableFigure initialFigure,
      Settings initialStyle,
      ExportFormat requestedFormat) {
    this.services = services;
    initialFormat = requestedFormat;
    previewExecutor = new LatestTaskExecutor(services.executor(), "preview");
    exportExecutor = services.pendingWrites().createExecutor("export");
    figure = new SimpleObjectProperty<>(initialFigure);
    style = new SettingsModel(initialStyle, Page::updateStyle);
    format =
        new SimpleObjectProperty<>(
            requestedFormat.supports(initialFigure) ? requestedFormat : ExportFormat.PDF);
    Stream.of(figure, style.settingsProperty(), format, previewDpi)
        .forEach(v -> v.subscribe(_ -> refresh()));
    exportExecutor.busyProperty().subscribe(_ -> savingFile = Optional.empty());
  }

  ObservableValue<List<ExportFormat>> formatsProperty() {
    return figure.map(
        current -> Stream.of(ExportFormat.values()).filter(f -> f.supports(current)).toList());
  }

  /** Replaces the figure, and keeps the format if the figure supports it. */
  void setFigure(ExportableFigure newFigure) {
    ExportFormat requestedFormat = isBlank() ? initialFormat : format.get();
    if (!format.get().supports(newFigure)) {
      format.set(ExportFormat.PDF);
    }
    figure.set(newFigure);
    format.set(requestedFormat.supports(newFigure) ? requestedFormat : ExportFormat.PDF);
  }

  /** Changes the default width of one column to two columns, which several panels need. */
  void widenForPanels() {
    if (!style.get().differsIn(Settings.DEFAULTS, List.of(FigureStyleParameters.WIDTH))) {
      style.replace(
          style
              .get()
              .withValueFrom(
                  FigureStyleParameters.WIDTH, PagePreset.PAGE.applyTo(Settings.DEFAULTS)));
    }
  }

  SettingsModel getStyle() {
    return style;
  }

  ObjectProperty<ExportFormat> formatProperty() {
    return format;
  }

  /** The preview's resolution in device pixels per inch. */
  ObjectProperty<Double> previewDpiProperty() {
    return previewDpi;
  }

  ObservableValue<RenderedPreview> previewProperty() {
    return preview;
  }

  ObservableValue<String> errorProperty() {
    return Bindings.when(exportError.isEmpty()).then(previewError).otherwise(exportError);
  }

  /** True while the figure is still loading or an export is running. */
  ObservableValue<Boolean> exportDisabledProperty() {
    return Bindings.createBooleanBinding(
        () -> isBlank() || exportExecutor.busyProperty().get(),
        figure,
        exportExecutor.busyProperty());
  }

  ObservableValue<String> statusTextProperty() {
    return statusText;
  }

  LatestTaskExecutor getExportExecutor() {
    return exportExecutor;
  }

  FigureExporter createExporter() {
    return new FigureExporter(figure.get(), style.get(), format.get());
  }

  void save(Path file, Runnable onSaved) {
    FigureExporter exporter = createExporter();
    exportExecutor.start(
        (cancellation, progress) -> {
          progress.report("Writing " + file.getFileName(), -1);
          exporter.save(file, cancellation);
          return file;
        },
        _ -> onSaved.run(),
        this::reportFailure);
    savingFile = Optional.of(file);
  }

  /** Cancels loading or copying. A file that is being written is finished. */
  void close() {
    closed = true;
    savingFile.ifPresentOrElse(
        file ->
            services
                .notifications()
                .showAction("Writing " + file + "…", "Cancel", exportExecutor::cancel),
        exportExecutor::cancel);
  }

  /** Copies text for a text format, and otherwise an image at the selected dpi. */
  void copy() {
    FigureExporter exporter = createExporter();
    exportExecutor.start(
        (_, _) -> {
          var content = new ClipboardContent();
          if (exporter.format().isText()) {
            content.putString(exporter.renderText());
          } else {
            content.putImage(FxImageConverter.toFxImage(exporter.renderImage()));
          }
          return content;
        },
        content -> {
          Clipboard.getSystemClipboard().setContent(content);
          statusText.set("Copied.");
        },
        this::reportFailure);
  }

  void reportFailure(Throwable failure) {
    exportError.set(ErrorMessages.formatMessage(failure));
    if (closed) {
      services.notifications().showError(failure);
    }
  }

  private void refresh() {
    FigureExporter exporter = createExporter();
    double dpi = previewDpi.get();
    statusText.set("");
    if (isBlank()) {
      return;
    }
    exportError.set("");
    previewExecutor.enqueue(
        () ->
            exporter.format().isText()
                ? renderTextPreview(exporter)
                : renderPagePreview(exporter, dpi),
        rendered -> {
          previewError.set("");
          preview.set(rendered);
        },
        failure -> previewError.set(ErrorMessages.formatMessage(failure)));
  }

  private boolean isBlank() {
    return Drawable.BLANK.equals(figure.get().panels().getFirst().figure());
  }

  private static RenderedPreview renderTextPreview(FigureExporter exporter) {
    List<String> lines = exporter.renderText().lines().toList();
    Set<Parameter<?>> headerOptions =
        exporter.format() == ExportFormat.TEX ? Set.of(FigureStyleParameters.HEADERS) : Set.of();
    String head = String.join("\n", lines.subList(0, Math.min(lines.size(), MAX_PREVIEW_LINES)));
    return new RenderedPreview(
        Optional.empty(),
        head + (lines.size() > MAX_PREVIEW_LINES ? "\n…" : ""),
        NumberFormats.formatCount(lines.size(), "line"),
        headerOptions,
        Map.of(0, headerOptions),
        "");
  }

  private static RenderedPreview renderPagePreview(FigureExporter exporter, double dpi) {
    Page page = exporter.layOutPage();
    String size =
        NumberFormats.formatRounded(page.width() / LengthUnits.MILLIMETER, 3)
            + " × "
            + NumberFormats.formatRounded(page.height() / LengthUnits.MILLIMETER, 3)
            + " mm";
    double scale = exporter.style().get(FigureStyleParameters.DPI) / LengthUnits.INCH;
    String detail =
        switch (exporter.format()) {
          case PNG ->
              " · "
                  + Math.round(page.width() * scale)
                  + " × "
                  + Math.round(page.height() * scale)
                  + " pixels";
          case GIF -> " · the whole run, ending on this frame";
          case PDF, SVG, CSV, TEX -> "";
        };
    return new RenderedPreview(
        Optional.of(FxImageConverter.toFxImage(PageRasterizer.of(page, dpi))),
        "",
        size + detail,
        page.usedOptions(),
        page.usedOptionsByView(),
        String.join(" ", page.warnings()));
  }
}
