package org.kernelscope.ui.teaching;

import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.experiment.teaching.HalfStep;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.kernels.KernelBankFigures;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.teaching.HalfStepFigure;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSolverType;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.services.WindowServices;

/** Shows the T-step and the X-step separately, with their effects on T, X and the objective. */
final class HalfStepTopic implements Topic {
  private final KernelsModel model;
  private final HalfStepModel halfSteps;
  private final ObjectProperty<Mode> mode = new SimpleObjectProperty<>(Mode.VALUE);
  private final ObservableValue<Boolean> proximal;

  private enum Mode {
    VALUE,
    CHANGE
  }

  HalfStepTopic(WindowServices services, KernelsModel model) {
    this.model = model;
    halfSteps = new HalfStepModel(services, model);
    proximal =
        model
            .getSettingsModel()
            .valueProperty(TransformParameters.SOLVER)
            .map(TransformSolverType.PROXIMAL::equals);
  }

  @Override
  public CardGrid.LayoutNode createLayout() {
    Card kernels =
        createStackCard(
            "Kernels T",
            "The T-step holds X and moves the kernels to where the cost is least (equations 15 and 23), or only lower if η > 0.",
            HalfStep.State::kernels,
            maps -> KernelBankFigures.createTapsFigure(maps.run().snapshot()));
    Card features =
        createStackCard(
            "Features X",
            "The X-step holds T and moves the features: X ← max(0, (X + γ₂(ST − β)) / (1 + γ₂)). Equation 28.",
            HalfStep.State::features,
            KernelBankFigures::createFeaturesFigure);
    return CardGrid.createColumn(
        1,
        CardGrid.createRow(55, CardGrid.createCell(1, kernels), CardGrid.createCell(1, features)),
        CardGrid.createCell(45, createTermsCard()));
  }

  @Override
  public void setActive(boolean active) {
    halfSteps.setActive(active);
  }

  @Override
  public void reset() {
    mode.set(Mode.VALUE);
  }

  @Override
  public boolean advance() {
    if (proximal.getValue()) {
      halfSteps.step();
    } else {
      halfSteps.startProximalSolver();
    }
    return true;
  }

  private Card createTermsCard() {
    var view =
        new FigureView(
            halfSteps
                .halfStepProperty()
                .map(half -> half.<Drawable>map(HalfStepFigure::new).orElse(Drawable.BLANK)));
    view.setId("half-steps-figure");
    var placeholder =
        Widgets.addStyles(
            new VBox(
                Widgets.createMessage(
                    new SimpleStringProperty(
                        "Only the proximal solver’s iterations have two separate halves.")),
                Widgets.createButton(
                    "Start the proximal solver",
                    "Pause at the seed’s kernels, with the paper’s solver",
                    halfSteps::startProximalSolver,
                    "accent")),
            "invitation");
    Button step =
        Widgets.createButton(
            "", "Take the next half of the iteration alone", halfSteps::step, "small", "accent");
    step.setId("half-step");
    step.textProperty()
        .bind(
            Bindings.createStringBinding(
                this::formatNextStep,
                halfSteps.halfStepProperty(),
                model.getRun().stateProperty()));
    return TopicWidgets.createInteractiveCard(
            "Half steps",
            "Each half step may raise some terms, but never their sum. Equations 11 and 13.",
            new StackPane(
                view, Widgets.bindVisible(proximal.map(isProximal -> !isProximal), placeholder)))
        .withSubtitle(
            halfSteps
                .halfStepProperty()
                .map(half -> half.map(HalfStepTopic::formatPosition).orElse("")))
        .withTool(Widgets.bindVisible(proximal, step));
  }

  private String formatNextStep() {
    boolean afterKernelStep =
        halfSteps
            .halfStepProperty()
            .getValue()
            .filter(half -> half.kind() == HalfStep.Kind.KERNELS)
            .isPresent();
    if (model.getRun().stateProperty().getValue() == SolverRunner.RunState.FINISHED) {
      return "Back to the start";
    }
    return afterKernelStep ? "Take the X-step" : "Take the T-step";
  }

  private static String formatPosition(HalfStep half) {
    return switch (half.kind()) {
      case START -> "at the start";
      case KERNELS -> "after the T-step of iteration " + half.getIteration();
      case FEATURES -> "after the X-step of iteration " + half.getIteration();
    };
  }

  /** Creates the card for one component of the state, drawn as in the Kernels view. */
  private Card createStackCard(
      String title,
      String help,
      Function<HalfStep.State, ImageStack> component,
      Function<FeatureMaps, ImageGridFigure> gridFactory) {
    ObservableValue<Drawable> drawable =
        Bindings.createObjectBinding(
            () -> {
              Optional<HalfStep> half = halfSteps.halfStepProperty().getValue();
              Mode displayMode = mode.get();
              return model
                  .featuresProperty()
                  .getValue()
                  .map(gridFactory)
                  .<Drawable>map(grid ->
                      half.filter(
                              step -> component.apply(step.after()).count() == grid.labels().size())
                          .map(step -> createGrid(step, component, displayMode, grid))
                          .orElse(grid))
                  .orElse(Drawable.BLANK);
            },
            halfSteps.halfStepProperty(),
            model.featuresProperty(),
            mode);
    return TopicWidgets.createInteractiveCard(
            title,
            help,
            TopicWidgets.createFigureView(
                "half-" + title.charAt(title.length() - 1), model, drawable))
        .withSubtitle(
            halfSteps
                .halfStepProperty()
                .map(half -> half.map(step -> formatChange(step, component)).orElse("")))
        .withTool(Widgets.addStyles(SegmentedButtons.of(mode), "modes"));
  }

  private static ImageGridFigure createGrid(
      HalfStep step,
      Function<HalfStep.State, ImageStack> component,
      Mode displayMode,
      ImageGridFigure template) {
    ImageStack stack =
        displayMode == Mode.CHANGE ? step.computeChange(component) : component.apply(step.after());
    String label = displayMode == Mode.CHANGE ? "change" : template.scale().label();
    ColorScale scale =
        displayMode == Mode.CHANGE || template.scale().low() < 0
            ? ColorScale.signed(stack, label)
            : ColorScale.magnitude(stack, label);
    return new ImageGridFigure(stack, scale, template.labels(), template.source());
  }

  private static String formatChange(
      HalfStep step, Function<HalfStep.State, ImageStack> component) {
    if (step.kind() == HalfStep.Kind.START) {
      return "";
    }
    boolean unchanged = component.apply(step.before()).equals(component.apply(step.after()));
    return unchanged
        ? "held"
        : "moved " + NumberFormats.formatPercent(step.computeRelativeChange(component));
  }
}
