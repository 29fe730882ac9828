package org.kernelscope.ui.kernels;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.scene.control.MenuItem;
import org.kernelscope.api.export.KernelExporter;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.experiment.transform.CostCsvWriter;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.DialogService;
import org.kernelscope.ui.services.WindowServices;

/** Exports the live run's kernels, features and costs. */
public record BankActions(WindowServices services, KernelsModel model) {
  public List<MenuItem> createExportItems() {
    List<MenuItem> items =
        List.of(
            createArrayExportItem("Kernels…", "kernels.npy", this::saveKernels),
            createArrayExportItem(
                "Features of This Image…",
                "features.npy",
                file -> saveFeatures(file, model.getDatasetModel().selectedImageProperty().get())),
            createArrayExportItem(
                "Features of All Images…",
                "features.npy",
                file ->
                    saveFeatures(
                        file,
                        IntStream.range(0, getLatestRun().training().dataset().count()).toArray())),
            Widgets.createMenuItem(
                "Cost Curve…",
                "",
                () ->
                    services
                        .dialogs()
                        .chooseFileToSave("Export", "cost.csv", DialogService.CSV)
                        .ifPresent(this::saveCosts)));
    items.forEach(item ->
        item.disableProperty().bind(model.getRun().snapshotProperty().map(run -> run.isEmpty())));
    return items;
  }

  public void saveKernels(Path file) {
    TransformRun run = getLatestRun();
    TrainingFingerprints initialFingerprints = model.getInitialFingerprints();
    Supplier<TrainingFingerprints> learnedFrom =
        () -> run.training().computeFingerprints().union(initialFingerprints);
    Optional<NamedBank> imported = model.importedKernelsProperty().getValue();
    services.writeFile(
        file,
        _ ->
            KernelExporter.writeKernels(
                file,
                run,
                imported
                    .map(bank ->
                        bank.kernels().resolveFingerprints(run.stack().listBanks(), learnedFrom))
                    .orElseGet(learnedFrom)));
  }

  public void saveFeatures(Path file, int... imageIndices) {
    TransformRun run = getLatestRun();
    int layer = model.selectedLayerProperty().getValue();
    services.writeFile(
        file, context -> KernelExporter.writeFeatureMaps(file, run, layer, imageIndices, context));
  }

  public void saveCosts(Path file) {
    TransformRun run = getLatestRun();
    int layer = model.selectedLayerProperty().getValue();
    services.writeFile(
        file,
        _ ->
            AtomicFileWriter.write(
                file, out -> CostCsvWriter.write(run.stack().getLayer(layer).history(), out)));
  }

  private MenuItem createArrayExportItem(String text, String defaultFileName, Consumer<Path> save) {
    return Widgets.createMenuItem(
        text,
        "",
        () ->
            services
                .dialogs()
                .chooseFileToSave("Export", defaultFileName, DialogService.NPY, DialogService.MAT)
                .ifPresent(save));
  }

  private TransformRun getLatestRun() {
    return model.getRun().getSnapshot().orElseThrow();
  }
}
