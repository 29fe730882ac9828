package org.kernelscope.ui.classify;

import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.classify.ValidationSummaryFigure;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;

/** The Kernels view's classification card. */
public final class ValidationCard {
  private ValidationCard() {}

  /**
   * A click on a cell of its confusion matrix selects that cell, and runs {@code openClassifyView}.
   */
  public static Card of(ClassifyModel model, Runnable openClassifyView) {
    LiveValidation validation = model.validation();
    var view =
        new FigureView(
            validation
                .scoresProperty()
                .map(current -> current.map(ValidationCard::createSummary).orElse(Drawable.BLANK)));
    view.setId("validation");
    view.getDrawableView()
        .bindSelection(
            new SimpleObjectProperty<>(),
            target -> {
              model.selectEvaluationSet(ClassifyModel.EvaluationSet.VALIDATION);
              model
                  .selectedCellProperty()
                  .set(
                      target instanceof ClassificationResult.ConfusionCell cell
                          ? Optional.of(cell)
                          : Optional.empty());
              openClassifyView.run();
            });
    return new Card(
            "Classification",
            "The learned kernels’ accuracy, cross-validated within the training set, ± its standard error. Beside each control: learned minus control, with its 95 % interval. A stack has a column for each depth, and ↓ marks a layer that lowers the accuracy. Click a cell to see its images.",
            view)
        .withSubtitle(
            bindSubtitle(validation, model.kernels().getSettingsModel().settingsProperty()))
        .withOptionalFigureSpec(() -> model.createValidationSpec(FigureKind.VALIDATION))
        .withFootnote(
            model
                .kernels()
                .getSettingsModel()
                .valueProperty(KernelMask.PARAMETER)
                .map(ValidationCard::describeMask))
        .withStale(validation.staleProperty())
        .withWarning(validation.errorProperty());
  }

  private static String describeMask(KernelMask mask) {
    return mask.isEmpty()
        ? ""
        : NumberFormats.formatCount(mask.disabled().size(), "kernel")
            + " disabled: optimistic if chosen by this score.";
  }

  private static ObservableValue<String> bindSubtitle(
      LiveValidation validation, ObservableValue<Settings> settings) {
    return Bindings.createStringBinding(
        () -> {
          if (!validation.staleProperty().getValue()
              || !validation.errorProperty().getValue().isEmpty()) {
            return settings.getValue().get(ClassifyParameters.CLASSIFIER).getDisplayName()
                + " · validation · "
                + ClassifyParameters.describeReadout(settings.getValue());
          }
          return validation.scoresProperty().getValue().isEmpty() ? "scoring…" : "out of date";
        },
        validation.staleProperty(),
        validation.errorProperty(),
        validation.scoresProperty(),
        settings);
  }

  private static Drawable createSummary(LiveValidation.ValidationScores scores) {
    return new ValidationSummaryFigure(scores.byDepth(), scores.input().classNames());
  }
}
