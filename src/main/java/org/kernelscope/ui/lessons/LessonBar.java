package org.kernelscope.ui.lessons;

import java.util.Locale;
import java.util.Objects;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import javafx.stage.WindowEvent;
import org.kernelscope.figure.paint.TextMarkup;
import org.kernelscope.lesson.LessonStep;
import org.kernelscope.ui.controls.JobProgressBar;
import org.kernelscope.ui.controls.Widgets;

/** The current step's text and the lesson's navigation buttons. */
final class LessonBar extends BorderPane {
  LessonBar(LessonContext context, LessonPlayer player, Runnable onEdit) {
    getStyleClass().add("lesson-bar");
    ObservableValue<LessonPlayer.LessonPosition> position = player.positionProperty();
    ObservableValue<LessonStep.StepText> stepText =
        position.map(current -> current.getStep().text());
    var text =
        Widgets.addStyles(
            new VBox(
                Widgets.createMessage(stepText.map(LessonStep.StepText::title), "heading"),
                Widgets.createMessage(stepText.map(LessonStep.StepText::text), "story"),
                createEquation(stepText.map(LessonStep.StepText::equation)),
                Widgets.createMessage(
                    stepText.map(
                        current -> current.task().isBlank() ? "" : "Try:  " + current.task()),
                    "task"),
                Widgets.createMessage(
                    player
                        .notesVisibleProperty()
                        .flatMap(
                            visible -> stepText.map(current -> visible ? current.notes() : "")),
                    "notes"),
                new JobProgressBar(player.getLoadExecutor())),
            "words");
    text.setMinWidth(0);

    var stepLabel = Widgets.addStyles(new Label(), "muted");
    stepLabel
        .textProperty()
        .bind(
            position.map(current ->
                "Step " + (current.index() + 1) + " of " + current.lesson().steps().size()));
    Button back =
        Widgets.createButton("Back", "The previous step (Page Up)", () -> player.move(-1));
    back.disableProperty().bind(position.map(current -> current.offsetBy(-1).isEmpty()));
    Button next =
        Widgets.createButton("Next", "The next step (Page Down)", () -> player.move(1), "accent");
    next.disableProperty().bind(position.map(current -> current.offsetBy(1).isEmpty()));
    Button show =
        Widgets.createButton(
            "Show me", "Make the change that this step suggests (B)", player::demonstrate);
    show.visibleProperty().bind(player.canDemonstrateProperty());
    Button editButton =
        Widgets.createButton(
            "Edit…", "Change this step’s words, cards or state", onEdit, "quiet", "backstage");
    var buttons =
        Widgets.addStyles(
            new VBox(
                Widgets.createRow(
                    stepLabel,
                    Widgets.createSpacer(),
                    Widgets.bindVisible(
                        stepText.map(current -> !current.notes().isBlank()),
                        Widgets.createButton(
                            "Notes",
                            "Show or hide the speaker notes (N)",
                            player::toggleNotes,
                            "quiet")),
                    Widgets.bindVisible(
                        position.map(current -> current.file().isPresent()), editButton),
                    Widgets.createButton(
                        "Leave",
                        "Go back to your own work, which is as you left it",
                        () ->
                            context
                                .stage()
                                .fireEvent(
                                    new WindowEvent(
                                        context.stage(), WindowEvent.WINDOW_CLOSE_REQUEST)),
                        "quiet")),
                createButtonPair(back, next),
                createButtonPair(
                    Widgets.createButton(
                        "Reset", "Back to this step’s starting state (Home)", player::reset),
                    show)),
            "buttons");
    setCenter(text);
    setRight(
        new HBox(
            Widgets.bindVisible(
                Bindings.isNotEmpty(player.getControlStrip().getChildren()),
                player.getControlStrip()),
            buttons));
  }

  private static Node createEquation(ObservableValue<String> equation) {
    var flow = Widgets.addStyles(new TextFlow(), "equation");
    equation.subscribe(text -> {
      flow.setAccessibleText(text);
      flow.getChildren()
          .setAll(
              TextMarkup.splitSpans(TextMarkup.parse(Objects.requireNonNullElse(text, ""))).stream()
                  .map(span ->
                      Widgets.addStyles(
                          new Text(span.text()),
                          "span",
                          Widgets.formatEnum(span.script()).toLowerCase(Locale.ROOT)))
                  .toList());
    });
    return Widgets.bindVisible(equation.map(text -> !text.isBlank()), flow);
  }

  private static Node createButtonPair(Button first, Button second) {
    return Widgets.addStyles(Widgets.createRow(first, second), "pair");
  }
}
