package org.kernelscope.ui.classify;

import java.util.Optional;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.Widgets;

/** The Classify view's card of the evidence for one prediction. */
final class EvidenceCard {
  private EvidenceCard() {}

  static Card of(ClassifyModel model) {
    EvidenceModel evidence = model.evidence();
    var view = new FigureView(evidence.figureProperty());
    view.setId("evidence");
    return new Card(
            "Evidence",
            "Each pixel’s contribution to the predicted class’s score, from the linear classifier’s weights. Red raises the score above that of the mean training features, and blue lowers it.",
            view)
        .withSubtitle(evidence.getJob().busyProperty().map(isBusy -> isBusy ? "fitting…" : ""))
        .withStale(
            evidence
                .getJob()
                .busyProperty()
                .flatMap(isBusy -> model.staleProperty().map(isStale -> isBusy || isStale)))
        .withOptionalFigureSpec(() ->
            Optional.of(
                    FigureSpec.of(FigureKind.EVIDENCE)
                        .with(
                            FigureSpec.IMAGE,
                            model.kernels().getDatasetModel().selectedImageProperty().get() + 1))
                .filter(_ -> !model.staleProperty().getValue()));
  }

  /** Creates the Images card, on which a click, or a button, opens the evidence. */
  static Card createImagesCard(ClassifyModel model) {
    var predictions = new PredictionList(model);
    predictions.addEventHandler(
        MouseEvent.MOUSE_CLICKED, _ -> model.evidence().openProperty().set(true));
    var toggle =
        Widgets.addTooltip(
            new ToggleButton("Evidence"),
            "Show where the evidence for the selected image’s predicted class lies");
    toggle.setId("show-evidence");
    toggle.selectedProperty().bindBidirectional(model.evidence().openProperty());
    return predictions
        .createCard()
        .withTool(Widgets.addStyles(new HBox(toggle), "segments", "modes"));
  }
}
