package org.kernelscope.ui.trees;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.ui.browser.DatasetChooser;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.ParameterPanel;
import org.kernelscope.ui.parameters.ParameterRow;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.WindowServices;

/** Lays out the tree's parameters, each while it has an effect. */
final class TreesPanel {
  private final TreesModel model;
  private final SettingsModel settings;
  private final WindowServices services;

  private TreesPanel(TreesModel model, WindowServices services) {
    this.model = model;
    this.services = services;
    settings = model.getSettingsModel();
  }

  static ParameterPanel of(TreesModel model, WindowServices services) {
    return new TreesPanel(model, services).buildPanel();
  }

  private ParameterPanel buildPanel() {
    var panel = new ParameterPanel("Parameters", settings);
    panel.add(
        createNameOrFileRow(
            TreeParameters.TARGET,
            new TargetFileChooser(services, settings)::chooseFile,
            TreeParameters.CURVELETS,
            "Curvelet frame",
            "curvelet",
            "One curvelet",
            "gabor",
            "Gabor atom",
            "cosine",
            "Cosine",
            "sinc",
            "Sinc",
            "mdct",
            "MDCT signal",
            "chirp",
            "Chirp signal",
            TreeParameters.KERNELS,
            "The learned kernels",
            TreeParameters.DATASET,
            "The open dataset"));
    panel.add(
        Widgets.bindVisible(
            settings.settingsProperty().map(TreeParameters::isDictionary),
            new DatasetChooser(model.getDatasetModel())));
    panel.add(
        createNameOrFileRow(
            TreeParameters.TREE,
            NameOrFileRow.createFileChooser(services.dialogs(), "a tree", "*.json"),
            "auto",
            "Default for the target",
            TreeParameters.CLUSTERED,
            "Clustered by spectrum",
            "standard",
            "Standard, 25 leaves",
            "compact",
            "Compact, 25 leaves",
            "wide",
            "Wide, 49 leaves",
            "binary",
            "Binary, 16 leaves",
            TreeParameters.BRANCH,
            "One branch per atom"));
    panel.add(createRow(TreeParameters.SPARSITY).withColor(ThemedColor.SPARSITY));
    Stream.of(
            TreeParameters.SHARING,
            TreeParameters.SUPPORT,
            TreeParameters.DEPTH,
            TreeParameters.DILATION,
            TreeParameters.CROPS,
            TreeParameters.FIT,
            TreeParameters.SPIKES,
            TreeParameters.NOISE,
            TreeParameters.SOLVER,
            TreeParameters.MOVE_TAPS,
            TreeParameters.ITERATIONS,
            Parameter.SEED)
        .map(this::createRow)
        .forEach(panel::add);
    panel.addCollapsedSection(
        "grid, starts, codes",
        () ->
            List.of(
                createRow(TreeParameters.GRID),
                createRow(TreeParameters.STARTS),
                createNameOrFileRow(
                    TreeParameters.CODES,
                    NameOrFileRow.createFileChooser(services.dialogs(), "codes", "*.npy"),
                    "auto",
                    "Random spikes")));
    return panel;
  }

  private ParameterRow createRow(Parameter<?> parameter) {
    return showWhileApplicable(parameter, new ParameterRow(settings, parameter))
        .withPrompt(
            model
                .getRun()
                .snapshotProperty()
                .map(result ->
                    result
                        .map(current -> current.snapshot().settings().toText(parameter))
                        .orElse("auto")));
  }

  private Node createNameOrFileRow(
      Parameter<?> parameter, Supplier<Optional<Path>> fileChooser, String... valuesAndTitles) {
    Map<String, String> titles = new LinkedHashMap<>();
    for (int i = 0; i < valuesAndTitles.length; i += 2) {
      titles.put(valuesAndTitles[i], valuesAndTitles[i + 1]);
    }
    return showWhileApplicable(
        parameter, new NameOrFileRow(settings, parameter, titles, fileChooser));
  }

  private <N extends Node> N showWhileApplicable(Parameter<?> parameter, N row) {
    return Widgets.bindVisible(
        settings.settingsProperty().map(current -> TreeParameters.isApplicable(parameter, current)),
        row);
  }
}
