package org.kernelscope.ui.imports;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser.ExtensionFilter;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.model.kernels.KernelFile;
import org.kernelscope.model.kernels.tensor.KernelTensor;
import org.kernelscope.model.kernels.tensor.PickledFileException;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.imports.KernelImportModel.Candidate;
import org.kernelscope.ui.services.Theme;
import org.kernelscope.ui.services.WindowServices;

/** Previews each reading of a kernel file, and asks what to do with the selected one. */
public final class KernelImportDialog extends Dialog<ButtonType> {
  /** Includes the pickled formats, so that their error can give the conversion. */
  public static final ExtensionFilter FILE_FILTER =
      new ExtensionFilter(
          "Kernels", KernelFile.EXTENSIONS.stream().map(extension -> "*." + extension).toList());

  private static final int MAX_PREVIEW_KERNELS = 32;

  private final KernelImportModel model;

  /** A button, and what it does with the model's selection. The first is the default button. */
  public record Action(String id, String text, String help, Consumer<KernelImportModel> handler) {}

  private KernelImportDialog(KernelImportModel model, boolean hasName, List<Action> actions) {
    this.model = model;
    setTitle("Import " + model.getFile().path().getFileName());
    setResizable(true);
    var previews = Widgets.addStyles(new GridPane(), "readings", "kernel-readings");
    VBox.setVgrow(previews, Priority.ALWAYS);
    model.candidatesProperty().subscribe(candidates -> showCandidates(previews, candidates));
    var nameField = new TextField();
    nameField.textProperty().bindBidirectional(model.nameProperty());
    HBox header = Widgets.createRow(createField("Tensor", "import-tensor", createTensorSelector()));
    if (hasName) {
      header.getChildren().add(createField("Name", "import-name", nameField));
    }
    header.getChildren().forEach(field -> HBox.setHgrow(field, Priority.ALWAYS));
    Label prompt =
        Widgets.createMessage(
            model.candidatesProperty().map(KernelImportDialog::formatPrompt), "muted");
    getDialogPane().getStylesheets().add(Theme.getStylesheetUrl("data"));
    getDialogPane()
        .setContent(
            Widgets.addStyles(
                new VBox(
                    header,
                    prompt,
                    Widgets.createMessage(model.errorProperty(), "problem"),
                    previews),
                "reading",
                "kernel-import"));
    actions.forEach(action -> addButton(action, action.equals(actions.getFirst())));
    getDialogPane().getButtonTypes().add(ButtonType.CANCEL);
    setOnHidden(_ -> model.cancelDecoding());
  }

  /** Asks for a kernel file. */
  public static Optional<Path> chooseFile(WindowServices services) {
    return services
        .dialogs()
        .chooseFileToOpen("Import Kernels", FILE_FILTER, new ExtensionFilter("All files", "*"));
  }

  /**
   * Reads {@code path} in the background, and shows the dialog or the error.
   *
   * @param images the data that the kernels must suit, or empty for a tree's targets, which need no
   *     name
   */
  public static void open(
      WindowServices services, Path path, Optional<ImageStack> images, List<Action> actions) {
    new LatestTaskExecutor(services.executor(), "reading-kernels")
        .start(
            (cancellation, _) ->
                KernelFile.open(path, new ExecutionContext(services.workers(), cancellation)),
            file ->
                services
                    .dialogs()
                    .show(
                        new KernelImportDialog(
                            new KernelImportModel(services.executor(), file, images),
                            images.isPresent(),
                            actions)),
            failure -> {
              if (failure instanceof PickledFileException pickled) {
                services
                    .notifications()
                    .showAction(
                        ErrorMessages.formatMessage(pickled),
                        "Copy the Python",
                        () -> services.copyText(pickled.getConversion()));
              } else {
                services.notifications().showError(failure);
              }
            });
  }

  private void addButton(Action action, boolean isDefault) {
    var type =
        new ButtonType(
            action.text(), isDefault ? ButtonBar.ButtonData.OK_DONE : ButtonBar.ButtonData.OTHER);
    getDialogPane().getButtonTypes().add(type);
    var button = Widgets.addTooltip((Button) getDialogPane().lookupButton(type), action.help());
    button.setId(action.id());
    ButtonBar.setButtonUniformSize(button, false);
    button
        .disableProperty()
        .bind(
            model
                .selectionProperty()
                .flatMap(selected ->
                    model.nameProperty().map(name -> selected.isEmpty() || name.isBlank())));
    button.addEventHandler(ActionEvent.ACTION, _ -> action.handler().accept(model));
  }

  private Control createTensorSelector() {
    List<KernelTensor> tensors = model.getFile().tensors();
    var comboBox = new ComboBox<String>();
    comboBox.getItems().setAll(tensors.stream().map(KernelTensor::describe).toList());
    comboBox.getSelectionModel().select(tensors.indexOf(model.tensorProperty().get()));
    comboBox
        .getSelectionModel()
        .selectedIndexProperty()
        .subscribe(
            (_, index) -> model.tensorProperty().set(tensors.get(Math.max(0, index.intValue()))));
    return comboBox;
  }

  private void showCandidates(GridPane previews, List<Candidate> candidates) {
    previews.getChildren().clear();
    var group = new ToggleGroup();
    int columnCount = candidates.size() == 4 ? 2 : 3;
    for (int i = 0; i < candidates.size(); i++) {
      Node preview = createPreview(candidates.get(i), group);
      GridPane.setHgrow(preview, Priority.ALWAYS);
      GridPane.setVgrow(preview, Priority.ALWAYS);
      previews.add(preview, i % columnCount, i / columnCount);
    }
  }

  private Node createPreview(Candidate candidate, ToggleGroup group) {
    var button = new RadioButton(candidate.title());
    button.setId("layout-" + candidate.reading().layout().name().toLowerCase(Locale.ROOT));
    button.setToggleGroup(group);
    button.setSelected(candidate.isDefault());
    button
        .selectedProperty()
        .subscribe((_, isSelected) -> {
          if (isSelected) {
            model.selectionProperty().set(Optional.of(candidate));
          }
        });
    int count = Math.min(MAX_PREVIEW_KERNELS, candidate.reading().shape().count());
    ImageStack kernels =
        candidate.kernels().bank().toStack().select(IntStream.range(0, count).toArray());
    var view =
        new FigureView(
            new SimpleObjectProperty<>(
                new ImageGridFigure(
                    kernels,
                    ColorScale.signed(kernels, "tap"),
                    IntStream.range(0, count)
                        .mapToObj(k -> new ImageGridFigure.Label("", k, "Kernel " + (k + 1)))
                        .toList())));
    view.setAccessibleText("Kernels in the layout of " + candidate.title());
    VBox.setVgrow(view, Priority.ALWAYS);
    String description =
        String.join(
            "\n",
            Stream.concat(
                    Stream.of(
                        candidate.reading().describeShape(), candidate.reading().describeAxes()),
                    candidate.reading().tensor().notes().stream())
                .toList());
    var preview =
        Widgets.addStyles(
            new VBox(
                button, Widgets.createMessage(new SimpleStringProperty(description), "hint"), view),
            "kernel-preview");
    preview.setOnMouseClicked(_ -> {
      button.setSelected(true);
      button.requestFocus();
    });
    return preview;
  }

  private static Node createField(String text, String id, Control control) {
    control.setId(id);
    control.setMaxWidth(Double.MAX_VALUE);
    control.setAccessibleText(text);
    HBox.setHgrow(control, Priority.ALWAYS);
    Label label = Widgets.createLabel(text);
    label.setLabelFor(control);
    return Widgets.createRow(label, control);
  }

  private static String formatPrompt(List<Candidate> candidates) {
    return candidates.stream().allMatch(Candidate::isDefault)
        ? ""
        : "The file does not state its layout. Select the program that wrote it.";
  }
}
