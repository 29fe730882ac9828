package org.kernelscope.ui.kernels;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.StackPane;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformPreset;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.ParameterPanel;
import org.kernelscope.ui.parameters.ParameterRow;
import org.kernelscope.ui.parameters.SettingsModel;

/** Lays out the parameters of one layer. */
public final class KernelsPanel {
  private static final List<Integer> IMAGE_KERNEL_SIZES = List.of(3, 5, 7, 9, 15);
  private static final List<Integer> SIGNAL_KERNEL_LENGTHS = List.of(7, 15, 31, 63, 127);

  private static final List<Integer> LATER_KERNEL_SIZES = List.of(1, 3, 5, 7);

  private final KernelsModel model;
  private final int layer;
  private final SettingsModel settings;

  /** The layer's values, under the first layer's keys. */
  private final ObservableValue<Settings> layerSettings;

  private final ObservableValue<Optional<BankShape>> shape;

  private KernelsPanel(KernelsModel model, int layer) {
    this.layer = layer;
    this.model = model;
    settings = model.getSettingsModel();
    layerSettings =
        settings
            .settingsProperty()
            .map(current -> LayerParameters.getLayerSettings(current, layer));
    shape =
        model
            .getLayerSelection()
            .stackProperty()
            .map(stack ->
                stack.flatMap(state -> state.findLayer(layer)).map(state -> state.bank().shape()));
  }

  /** Layers count from 1. */
  public static ParameterPanel of(KernelsModel model, int layer) {
    return new KernelsPanel(model, layer).buildPanel();
  }

  private ParameterPanel buildPanel() {
    var panel = new ParameterPanel("Parameters", settings);
    panel.bindTitle(
        model
            .getLayerSelection()
            .depthProperty()
            .map(depth -> depth == 1 ? "Parameters" : "Layer " + layer));
    panel.addTool(layer == 1 ? createPresetMenu() : createResetButton());
    Parameter<Boolean> freeze = forLayer(TransformParameters.FREEZE);
    // It explains why the rows below have no effect. The collapsed section has its permanent row.
    ParameterRow frozen = Widgets.bindVisible(settings.valueProperty(freeze), panel.add(freeze));
    frozen.lookup(".check-box").setId("frozen");
    panel
        .add(forLayer(TransformParameters.LAMBDA))
        .withColor(ThemedColor.DIVERSITY)
        .withHelp(
            bindPaperUnitsHelp(
                TransformParameters.LAMBDA,
                settings.valueProperty(forLayer(TransformParameters.LAMBDA))))
        .withHint(layerSettings.map(KernelsPanel::formatLambdaHint));
    addPenalty(panel, TransformParameters.MU, ThemedColor.WEIGHT_DECAY)
        .withHelp(
            bindPaperUnitsHelp(
                TransformParameters.MU,
                settings
                    .valueProperty(forLayer(TransformParameters.MU))
                    .flatMap(mu -> bindDefault(TransformParameters.MU).map(mu::orElse))));
    panel.add(forLayer(TransformParameters.BETA)).withColor(ThemedColor.SPARSITY);
    addPenalty(panel, TransformParameters.ETA, ThemedColor.OVERLAP);
    panel
        .add(forLayer(TransformParameters.GAMMA))
        .withHint(layerSettings.map(KernelsPanel::formatGammaHint));
    panel
        .add(forLayer(TransformParameters.SIZE))
        .withPrompt(bindToShape(current -> current.size().toString()))
        .withControl(createSizeSelector());
    panel
        .add(forLayer(TransformParameters.KERNELS))
        .withPrompt(bindToShape(current -> Integer.toString(current.count())));
    addPenalty(panel, TransformParameters.LOCALITY, ThemedColor.LOCALITY);
    panel.add(forLayer(TransformParameters.SOLVER));
    if (layer == 1) {
      panel.add(Parameter.SEED);
    }
    panel.addCollapsedSection("γ₁, γ₂, padding, stopping", this::createAdvancedRows);
    return panel;
  }

  private ParameterRow addPenalty(
      ParameterPanel panel, Parameter<Optional<Double>> penalty, ThemedColor color) {
    return panel.add(forLayer(penalty)).withColor(color).withSlider(bindDefault(penalty));
  }

  /** The value that an automatic {@code penalty} takes for the displayed kernels. */
  private ObservableValue<Double> bindDefault(Parameter<Optional<Double>> penalty) {
    return shape
        .map(current -> current.map(BankShape::size).orElse(Size2D.square(5)))
        .map(size ->
            TransformParameters.resolveDefaults(Settings.DEFAULTS, size)
                .get(penalty)
                .orElseThrow());
  }

  private List<Node> createAdvancedRows() {
    return List.of(
            TransformParameters.GAMMA1,
            TransformParameters.GAMMA2,
            TransformParameters.PADDING,
            TransformParameters.ZERO_MEAN,
            LayerParameters.CONTRAST,
            TransformParameters.ITERATIONS,
            TransformParameters.TOLERANCE,
            TransformParameters.FREEZE)
        .stream()
        .<Node>map(parameter -> new ParameterRow(settings, forLayer(parameter)))
        .toList();
  }

  private <T> Parameter<T> forLayer(Parameter<T> parameter) {
    return LayerParameters.forLayer(parameter, layer);
  }

  /** A preset sets the first layer. The paper's has no others. */
  private void applyPreset(TransformPreset preset) {
    Settings applied = ClassifyParameters.withPreset(settings.get(), preset);
    settings.replace(
        preset == TransformPreset.PAPER ? applied.with(LayerParameters.LAYERS, 1) : applied);
  }

  private Node createResetButton() {
    return Widgets.createButton(
        "Reset",
        "Give this layer its default values",
        () ->
            settings.replace(
                settings
                    .get()
                    .withValuesFrom(LayerParameters.listForLayer(layer), Settings.DEFAULTS)),
        "quiet");
  }

  private Node createPresetMenu() {
    var menu = Widgets.addStyles(new MenuButton("Presets"), "quiet");
    menu.setId("presets");
    for (TransformPreset preset : TransformPreset.values()) {
      var item = new MenuItem(Widgets.formatEnum(preset));
      item.setOnAction(_ -> applyPreset(preset));
      menu.getItems().add(item);
    }
    return menu;
  }

  /** Creates buttons for common kernel sizes, which differ between images and signals. */
  private Node createSizeSelector() {
    var container = new StackPane();
    container.setId("sizes");
    ObservableValue<Integer> currentSize =
        model
            .getDatasetModel()
            .loadedDatasetProperty()
            .flatMap(loaded ->
                shape.map(current ->
                    current
                        .map(BankShape::size)
                        .filter(size ->
                            size.height() == size.width()
                                || loaded.dataset().images().isOneDimensional())
                        .map(Size2D::width)
                        .orElse(0)));
    if (layer > 1) {
      container.getChildren().add(createSizeButtons(LATER_KERNEL_SIZES, currentSize));
      return container;
    }
    Node[] choices = {
      createSizeButtons(IMAGE_KERNEL_SIZES, currentSize),
      createSizeButtons(SIGNAL_KERNEL_LENGTHS, currentSize)
    };
    model
        .getDatasetModel()
        .loadedDatasetProperty()
        .subscribe(loaded ->
            container
                .getChildren()
                .setAll(choices[loaded.dataset().images().isOneDimensional() ? 1 : 0]));
    return container;
  }

  private Node createSizeButtons(List<Integer> sizes, ObservableValue<Integer> currentSize) {
    return Widgets.addStyles(
        new SegmentedButtons(
            sizes,
            String::valueOf,
            currentSize,
            n -> settings.set(forLayer(TransformParameters.SIZE), Optional.of(Size2D.square(n)))),
        "boxed");
  }

  private ObservableValue<String> bindToShape(Function<BankShape, String> formatter) {
    return shape.map(current -> current.map(formatter).orElse(""));
  }

  private ObservableValue<String> bindPaperUnitsHelp(
      Parameter<?> parameter, ObservableValue<Double> value) {
    if (layer > 1) {
      return new SimpleStringProperty(parameter.help());
    }
    var pixelCount =
        model
            .getRun()
            .snapshotProperty()
            .map(run ->
                run.map(r -> r.training().preparedImages().images().pixelCount()).orElse(1L));
    return Bindings.createStringBinding(
        () ->
            "%s. The cost here is per pixel, so in the paper’s units %s is %s."
                .formatted(
                    parameter.help(),
                    parameter.symbol(),
                    NumberFormats.formatRounded(value.getValue() * pixelCount.getValue(), 3)),
        value,
        pixelCount);
  }

  private static String formatLambdaHint(Settings current) {
    double ratio =
        current.get(TransformParameters.BETA) / Math.sqrt(current.get(TransformParameters.LAMBDA));
    return TransformParameters.LAMBDA.help() + " · β/√λ = " + NumberFormats.formatRounded(ratio, 2);
  }

  private static String formatGammaHint(Settings current) {
    double gamma1 = current.get(TransformParameters.GAMMA1);
    double gamma2 = current.get(TransformParameters.GAMMA2);
    return gamma1 == gamma2
        ? TransformParameters.GAMMA.help()
        : "Set apart: γ₁ = "
            + NumberFormats.formatRounded(gamma1, 3)
            + ", γ₂ = "
            + NumberFormats.formatRounded(gamma2, 3);
  }
}
