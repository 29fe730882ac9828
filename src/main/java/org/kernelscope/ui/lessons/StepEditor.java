package org.kernelscope.ui.lessons;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.lesson.Lesson;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.lesson.LessonStep;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.SettingsModel;

/** The dialog that edits a step's text, visible cards and highlighted controls. */
final class StepEditor {
  private static final ButtonType SAVE = new ButtonType("Save", ButtonBar.ButtonData.OK_DONE);
  private static final ButtonType DELETE = new ButtonType("Delete Step", ButtonBar.ButtonData.LEFT);

  private final LessonContext context;
  private final Dialog<ButtonType> dialog = new Dialog<>();
  private final TextField lessonTitle = new TextField();
  private final TextField title = new TextField();
  private final TextArea text = new TextArea();
  private final TextField task = new TextField();
  private final TextField equation = new TextField();
  private final TextField notes = new TextField();
  private final TextField action = new TextField();
  private final LatestTaskExecutor writeExecutor;
  private final Map<String, CheckBox> cards = new LinkedHashMap<>();
  private final Map<String, CheckBox> controls = new LinkedHashMap<>();
  private final StringProperty errorMessage = new SimpleStringProperty("");
  private final GridPane form = Widgets.addStyles(new GridPane(), "step-editor");

  private StepEditor(LessonContext context, String heading, String lesson, LessonStep step) {
    this.context = context;
    writeExecutor = context.services().pendingWrites().createExecutor("lesson");
    dialog.getDialogPane().disableProperty().bind(writeExecutor.busyProperty());
    var highlighter = new ControlHighlighter(context);
    highlighter
        .getCards()
        .forEach(card ->
            cards.put(card.getName(), createCheckBox(card.getName(), card.getScene() != null)));
    highlighter
        .getVisibleParameters()
        .forEach(parameter ->
            controls.put(
                parameter.key(),
                createCheckBox(
                    parameter.getDisplayName(),
                    step.highlights().controls().contains(parameter.key()))));
    text.setWrapText(true);
    text.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.TAB) {
            (key.isShiftDown() ? title : task).requestFocus();
            key.consume();
          }
        });
    dialog.setOnShown(
        _ -> Platform.runLater((lesson.isEmpty() ? lessonTitle : title)::requestFocus));
    addField("Lesson", lessonTitle, lesson, "What the lesson is called");
    addField("Step", title, step.text().title(), "A few words");
    addField("Text", text, step.text().text(), "Two or three sentences");
    addField("Try", task, step.text().task(), "Something for the student to do");
    addField("Equation", equation, step.text().equation(), "x_{k} = max(0, s - \\beta)^{2}");
    addField("Notes", notes, step.text().notes(), "Speaker notes, which N shows");
    addField(
        "Action",
        action,
        step.action(),
        "For Show me: run, or the label of a card’s button or menu item");
    addRow(
        "Cards", Widgets.addStyles(new FlowPane(cards.values().toArray(Node[]::new)), "choices"));
    addRow(
        "Controls",
        Widgets.addStyles(new FlowPane(controls.values().toArray(Node[]::new)), "choices"));
    dialog.setTitle(heading);
    dialog
        .getDialogPane()
        .setContent(new VBox(form, Widgets.createMessage(errorMessage, "problem")));
    dialog.getDialogPane().getButtonTypes().addAll(SAVE, ButtonType.CANCEL);
  }

  /**
   * Appends the window's state as a step to {@code file}, or replaces the file if {@code newLesson}
   * is true.
   */
  static void addStep(
      LessonContext context,
      Path file,
      boolean newLesson,
      Consumer<LessonPlayer.LessonPosition> onSaved) {
    Supplier<Lesson> existing = () -> newLesson ? new Lesson("", List.of()) : LessonFile.read(file);
    var step =
        new LessonStep(
            new LessonStep.StepText("", "", "", "", ""),
            new LessonStep.StepHighlights(context.selectedTab().get(), List.of(), List.of()),
            StepStateApplier.captureState(context),
            Optional.empty(),
            "");
    var editor =
        new StepEditor(
            context, "Save as a Step of " + file.getFileName(), existing.get().title(), step);
    editor.setAction(
        SAVE,
        () -> {
          LessonStep updated = editor.applyForm(step);
          String lessonTitle = editor.lessonTitle.getText().strip();
          return () -> {
            Lesson lesson =
                new Lesson(lessonTitle, existing.get().steps())
                    .withEditedSteps(steps -> steps.add(updated));
            LessonFile.write(lesson, file);
            return new LessonPlayer.LessonPosition(
                lesson, Optional.of(file), lesson.steps().size() - 1);
          };
        },
        onSaved);
    context.services().dialogs().show(editor.dialog);
  }

  /** Edits the step at {@code position} and rewrites its lesson file. */
  static void editStep(
      LessonContext context,
      LessonPlayer.LessonPosition position,
      Consumer<LessonPlayer.LessonPosition> onSaved) {

    LessonStep step = position.getStep();
    var editor =
        new StepEditor(
            context, "Edit Step " + (position.index() + 1), position.lesson().title(), step);
    CheckBox captureState = createCheckBox("Begin from the window’s present state", false);
    CheckBox recordChange =
        createCheckBox("Record the settings changed since the step’s start", false);
    recordChange.setId("step-record");
    recordChange.disableProperty().bind(captureState.selectedProperty());
    CheckBox restart =
        createCheckBox(
            "Then restart from the seed",
            step.suggestedChange().map(LessonStep.SuggestedChange::restart).orElse(false));
    restart.disableProperty().bind(captureState.selectedProperty());
    var number = new Spinner<Integer>(1, position.lesson().steps().size(), position.index() + 1);
    number.setId("step-position");
    editor.addRow("State", captureState);
    editor.addRow("Show me", Widgets.addStyles(new FlowPane(recordChange, restart), "choices"));
    editor.addRow("Position", number);
    editor.setAction(
        SAVE,
        () -> {
          Optional<Settings> target =
              recordChange.isSelected()
                  ? context.selectedView().getValue().getSettings().map(SettingsModel::get)
                  : step.suggestedChange().map(LessonStep.SuggestedChange::settings);
          LessonStep updated =
              editor.applyForm(
                  new LessonStep(
                      step.text(),
                      step.highlights(),
                      captureState.isSelected()
                          ? StepStateApplier.captureState(context)
                          : step.state(),
                      target
                          .filter(_ -> !captureState.isSelected())
                          .map(settings ->
                              new LessonStep.SuggestedChange(settings, restart.isSelected())),
                      step.action()));
          return editor.createRewriteTask(position, List.of(updated), number.getValue() - 1);
        },
        onSaved);
    if (position.lesson().steps().size() > 1) {
      editor.dialog.getDialogPane().getButtonTypes().add(DELETE);
      editor.setAction(
          DELETE, () -> editor.createRewriteTask(position, List.of(), position.index()), onSaved);
    }
    context.services().dialogs().show(editor.dialog);
  }

  /**
   * Returns a task that removes the step at {@code position} from its file and inserts {@code
   * replacement} at {@code index}.
   */
  private Supplier<LessonPlayer.LessonPosition> createRewriteTask(
      LessonPlayer.LessonPosition position, List<LessonStep> replacement, int index) {
    Path file = position.file().orElseThrow();
    String newTitle = lessonTitle.getText().strip();
    return () -> {
      List<LessonStep> steps = new ArrayList<>(LessonFile.read(file).steps());
      if (steps.size() <= Math.max(index, position.index())
          || !steps
              .remove(position.index())
              .withoutSweep()
              .equals(position.getStep().withoutSweep())) {
        throw new InvalidInputException(
            "This step has changed in its file. Open the lesson again.");
      }
      steps.addAll(index, replacement);
      LessonFile.write(new Lesson(newTitle, steps), file);
      return new LessonPlayer.LessonPosition(
          LessonFile.read(file), position.file(), Math.min(index, steps.size() - 1));
    };
  }

  /**
   * On a click, runs the task from {@code taskFactory} in the background and then closes the
   * dialog. If either fails, the dialog stays open and keeps its input.
   */
  private void setAction(
      ButtonType button,
      Supplier<Supplier<LessonPlayer.LessonPosition>> taskFactory,
      Consumer<LessonPlayer.LessonPosition> onSaved) {
    dialog
        .getDialogPane()
        .lookupButton(button)
        .addEventFilter(
            ActionEvent.ACTION,
            event -> {
              event.consume();
              try {
                Supplier<LessonPlayer.LessonPosition> writeTask = taskFactory.get();
                writeExecutor.start(
                    (_, _) -> writeTask.get(),
                    position -> {
                      dialog.close();
                      onSaved.accept(position);
                    },
                    this::showError);
              } catch (InvalidInputException e) {
                showError(e);
              }
            });
  }

  private void showError(Throwable cause) {
    errorMessage.set(ErrorMessages.formatMessage(cause));
    dialog.getDialogPane().getScene().getWindow().sizeToScene();
  }

  private LessonStep applyForm(LessonStep step) {
    List<String> selectedCards = getSelectedKeys(cards);
    return new LessonStep(
        new LessonStep.StepText(
            title.getText().strip(),
            text.getText().strip(),
            task.getText().strip(),
            equation.getText().strip(),
            notes.getText().strip()),
        new LessonStep.StepHighlights(
            context.selectedTab().get(),
            selectedCards.isEmpty() ? List.copyOf(cards.keySet()) : selectedCards,
            getSelectedKeys(controls)),
        step.state(),
        step.suggestedChange(),
        action.getText().strip());
  }

  private void addField(String name, TextInputControl input, String value, String prompt) {
    input.setId("step-" + name.toLowerCase(Locale.ROOT));
    input.setText(value);
    input.setPromptText(prompt);
    addRow(name, input);
  }

  private void addRow(String name, Node control) {
    Label label = Widgets.createLabel(name);
    label.setLabelFor(control);
    GridPane.setHgrow(control, Priority.ALWAYS);
    form.addRow(form.getRowCount(), label, control);
  }

  private static CheckBox createCheckBox(String text, boolean selected) {
    var box = new CheckBox(text);
    box.setSelected(selected);
    return box;
  }

  private static List<String> getSelectedKeys(Map<String, CheckBox> boxes) {
    return boxes.entrySet().stream()
        .filter(box -> box.getValue().isSelected())
        .map(Map.Entry::getKey)
        .toList();
  }
}
