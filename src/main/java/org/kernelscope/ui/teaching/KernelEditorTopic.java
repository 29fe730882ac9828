package org.kernelscope.ui.teaching;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.MouseEvent;
import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.teaching.KernelPreview;
import org.kernelscope.experiment.teaching.StandardFilter;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.teaching.KernelEditorFigure;
import org.kernelscope.figure.teaching.KernelSelectorFigure;
import org.kernelscope.figure.teaching.PixelGridMapper;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.kernels.KernelsModel;

/** Lets the user paint a kernel or insert a standard filter, and resume learning from it. */
final class KernelEditorTopic implements Topic {
  private final KernelsModel model;
  private final KernelEditModel editModel;
  private final Card card;
  private final ObjectProperty<Brush> brush = new SimpleObjectProperty<>(Brush.PLUS);
  private Optional<BrushStroke> stroke = Optional.empty();

  private enum Brush {
    PLUS(1),
    ZERO(0),
    MINUS(-1);

    final int sign;

    Brush(int sign) {
      this.sign = sign;
    }
  }

  /**
   * The state of a drag. {@code strength} is fixed at the press, so that repainted taps do not
   * fade.
   */
  private record BrushStroke(PixelGridMapper mapper, double strength, double x, double y) {}

  KernelEditorTopic(KernelsModel model) {
    this.model = model;
    editModel = new KernelEditModel(model);
    FigureView view =
        TopicWidgets.createFigureView(
            "painter-figure",
            model,
            Bindings.createObjectBinding(
                () ->
                    model
                        .featuresProperty()
                        .getValue()
                        .map(this::createFigure)
                        .orElse(Drawable.BLANK),
                model.featuresProperty(),
                model.selectedKernelProperty(),
                editModel.draftProperty()));
    view.getDrawableView().addEventHandler(MouseEvent.MOUSE_PRESSED, e -> handlePress(e, view));
    view.getDrawableView().addEventHandler(MouseEvent.MOUSE_DRAGGED, this::handleDrag);
    view.getDrawableView().addEventHandler(MouseEvent.MOUSE_RELEASED, _ -> editModel.finishEdit());
    Button learn =
        Widgets.createButton(
            "Learn from here",
            "Let learning continue from these kernels",
            () -> model.getRun().getRunner().play(),
            "small");
    learn.disableProperty().bind(editModel.validationErrorProperty().map(text -> !text.isEmpty()));
    var oneDimensional =
        model
            .getDatasetModel()
            .loadedDatasetProperty()
            .map(loaded -> loaded.dataset().images().isOneDimensional());
    card =
        TopicWidgets.createInteractiveCard(
                "Painter",
                "One kernel t to paint on, how strongly it passes each frequency, and its features"
                    + " max(0, t ∗ s − β). The right button paints the opposite sign. Equation 6.",
                view)
            .withTool(
                Widgets.bindVisible(
                    oneDimensional.map(is1d -> !is1d),
                    Widgets.addStyles(SegmentedButtons.of(brush), "modes")))
            .withTool(createFilterMenu(oneDimensional))
            .withTool(
                Widgets.createButton(
                    "Clear",
                    "Set every tap to zero",
                    () -> replaceKernel(bank -> new double[bank.shape().tapCount()]),
                    "quiet"))
            .withTool(learn)
            .withFootnote(
                model
                    .getSettingsModel()
                    .valueProperty(TransformParameters.ZERO_MEAN)
                    .map(zeroMean ->
                        zeroMean
                            ? "Zero mean is on, so learning starts from this kernel less its mean."
                            : ""))
            .withWarning(editModel.validationErrorProperty());
  }

  @Override
  public CardGrid.LayoutNode createLayout() {
    return CardGrid.createCell(1, card);
  }

  @Override
  public void reset() {
    editModel.reset();
  }

  private Node createFilterMenu(ObservableValue<Boolean> oneDimensional) {
    var menu = Widgets.addStyles(new MenuButton("Filters"), "quiet");
    menu.setId("filters");
    for (StandardFilter filter : StandardFilter.values()) {
      MenuItem item =
          Widgets.createMenuItem(
              filter.getDisplayName(),
              "",
              () -> replaceKernel(bank -> filter.createTaps(bank.shape(), computeRmsNorm(bank))));
      item.visibleProperty()
          .bind(oneDimensional.map(is1d -> !is1d || filter.supportsOneDimension()));
      menu.getItems().add(item);
    }
    return Widgets.addTooltip(menu, "Replace this kernel by a filter that people designed");
  }

  private void replaceKernel(Function<KernelBank, double[]> kernel) {
    editModel.editKernel(kernel);
    editModel.finishEdit();
  }

  private Drawable createFigure(FeatureMaps maps) {
    KernelBank bank = editModel.getBank(maps.run());
    int kernel = TopicWidgets.getKernelIndex(model, bank);
    return new KernelSelectorFigure(
        bank,
        kernel,
        new KernelEditorFigure(
            KernelPreview.of(bank, kernel, maps), maps.input(), getMaxAbsValue(bank)));
  }

  private double getMaxAbsValue(KernelBank bank) {
    return stroke
        .filter(_ -> editModel.isEditing())
        .map(BrushStroke::strength)
        .orElseGet(() -> ColorScale.signed(bank.toStack(), "").high());
  }

  private static double computeRmsNorm(KernelBank bank) {
    double sumOfSquares = Arrays.stream(bank.toArray()).map(tap -> tap * tap).sum();
    return sumOfSquares > 0 ? Math.sqrt(sumOfSquares / bank.shape().count()) : 1;
  }

  private void handlePress(MouseEvent e, FigureView view) {
    stroke =
        TopicWidgets.findTarget(e, view, PixelGridMapper.class)
            .flatMap(mapper ->
                model
                    .getRun()
                    .getSnapshot()
                    .map(run ->
                        new BrushStroke(
                            mapper, getMaxAbsValue(editModel.getBank(run)), e.getX(), e.getY())));
    handleDrag(e);
  }

  private void handleDrag(MouseEvent e) {
    stroke.ifPresent(from -> editModel.editKernel(bank -> applyStroke(bank, from, e)));
    stroke =
        stroke.map(from -> new BrushStroke(from.mapper(), from.strength(), e.getX(), e.getY()));
  }

  /**
   * Sets every tap on the drag segment, because mouse events skip taps. For 1-D kernels, y gives
   * the value.
   */
  private double[] applyStroke(KernelBank bank, BrushStroke from, MouseEvent to) {
    double[] taps = bank.kernel(TopicWidgets.getKernelIndex(model, bank));
    Size2D size = bank.shape().size();
    int channels = bank.shape().channels();
    Rect bounds = from.mapper().bounds();
    int stepCount = 1 + (int) Math.hypot(to.getX() - from.x(), to.getY() - from.y());
    for (int i = 1; i <= stepCount; i++) {
      double x = from.x() + (to.getX() - from.x()) * i / stepCount;
      double y = from.y() + (to.getY() - from.y()) * i / stepCount;
      double level =
          size.height() == 1
              ? Math.clamp(2 * (bounds.centerY() - y) / bounds.height(), -1, 1)
              : brush.get().sign * (to.isSecondaryButtonDown() ? -1 : 1);
      if (bounds.contains(x, y)) {
        int firstIndex = from.mapper().findPixel(x, y).clampTo(size).toIndex(size) * channels;
        Arrays.fill(taps, firstIndex, firstIndex + channels, level * from.strength());
      }
    }
    return taps;
  }
}
