package org.kernelscope.ui.browser;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.options.AmbiguousInputException.Choice;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.Theme;
import org.kernelscope.ui.services.WindowServices;

/**
 * Shows each interpretation of an ambiguous file with a preview, and asks the user to select one.
 */
final class AmbiguousInputDialog extends Dialog<ButtonType> {
  private static final int PREVIEW_IMAGE_COUNT = 12;
  private static final int COLUMN_COUNT = 3;
  private static final int MAX_CHOICES = 6;

  private final List<LatestTaskExecutor> previewExecutors = new ArrayList<>();

  AmbiguousInputDialog(
      String source,
      AmbiguousInputException exception,
      WindowServices services,
      Consumer<Settings> onChoice) {
    setTitle("Open " + new File(source).getName());
    setResizable(true);
    var choices = Widgets.addStyles(new GridPane(), "readings");
    for (Choice choice : exception.getChoices().stream().limit(MAX_CHOICES).toList()) {
      int index = previewExecutors.size();
      var button =
          Widgets.createButton(
              Widgets.capitalize("use " + choice.description()),
              "Open the file this way",
              () -> {
                close();
                onChoice.accept(choice.settings());
              });
      button.setMnemonicParsing(false);
      button.setMaxWidth(Double.MAX_VALUE);
      button.setId("reading-" + index);
      choices.add(
          Widgets.addStyles(
              new VBox(createPreview(source, choice.settings(), services), button), "reading"),
          index % COLUMN_COUNT,
          index / COLUMN_COUNT);
    }
    getDialogPane().getStylesheets().add(Theme.getStylesheetUrl("data"));
    getDialogPane()
        .setContent(
            Widgets.addStyles(
                new VBox(
                    Widgets.createLabel(exception.getAmbiguity() + ". Which is right?", "heading"),
                    choices),
                "reading"));
    getDialogPane().getButtonTypes().add(ButtonType.CANCEL);
    setOnHidden(_ -> previewExecutors.forEach(LatestTaskExecutor::cancel));
  }

  private Node createPreview(String source, Settings options, WindowServices services) {
    var status = new SimpleStringProperty("Reading…");
    var pane = Widgets.addStyles(new BorderPane(), "preview");
    pane.setBottom(Widgets.createMessage(status, "hint"));
    var executor = new LatestTaskExecutor(services.executor(), "preview");
    previewExecutors.add(executor);
    executor.start(
        (cancellation, progress) -> {
          // Serialised, so that several copies of a large dataset are never in memory at once.
          synchronized (previewExecutors) {
            return OptionPreview.of(
                LoadedDataset.of(source, options, services.workers(), cancellation, progress));
          }
        },
        preview -> {
          status.set(preview.summary());
          pane.setCenter(new FigureView(new SimpleObjectProperty<>(preview.figure())));
        },
        failure ->
            status.set(
                failure instanceof AmbiguousInputException next
                    ? next.getAmbiguity() + ", which is the next question."
                    : ControlNames.replaceOptions(ErrorMessages.formatMessage(failure))));
    return pane;
  }

  private record OptionPreview(ImageGridFigure figure, String summary) {
    static OptionPreview of(LoadedDataset loaded) {
      Dataset dataset = loaded.dataset();
      int count = Math.min(PREVIEW_IMAGE_COUNT, dataset.count());
      int[] indices =
          IntStream.range(0, count).map(i -> (int) ((long) i * dataset.count() / count)).toArray();
      List<ImageGridFigure.Label> labels =
          IntStream.of(indices)
              .mapToObj(image ->
                  new ImageGridFigure.Label(
                      dataset.labels().map(present -> present.getClassName(image)).orElse(""),
                      image,
                      loaded.describeImage(image)))
              .toList();
      return new OptionPreview(
          new ImageGridFigure(dataset.images().select(indices), loaded.scale(), labels),
          loaded.formatSummary());
    }
  }
}
