package org.kernelscope.ui.trees;

import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.scene.control.MenuItem;
import javafx.stage.FileChooser.ExtensionFilter;
import org.kernelscope.api.TreeFitting;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.experiment.tree.TreeResultWriter;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.experiment.tree.inputs.TreeJsonCodec;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.DialogService;
import org.kernelscope.ui.services.WindowServices;

/** Menu items that export the displayed tree. */
public final class TreeExports {
  private final WindowServices services;
  private final TreesModel model;

  public TreeExports(WindowServices services, TreesModel model) {
    this.services = services;
    this.model = model;
  }

  public List<MenuItem> createMenuItems() {
    var json = new ExtensionFilter("JSON file", "*.json");
    Predicate<TreeSnapshot> isDictionary = run -> run.problem().isDictionary();
    return List.of(
        createMenuItem("Tree…", "tree.json", _ -> true, TreeExports::writeTree, json),
        createMenuItem(
            "Tree’s Atoms…",
            "atoms.npy",
            _ -> true,
            TreeExports::writeAtoms,
            DialogService.NPY,
            DialogService.MAT),
        createMenuItem(
            "Tree’s Cost and SNR…",
            "cost.csv",
            _ -> true,
            TreeExports::writeCurves,
            DialogService.CSV),
        createMenuItem(
            "Tree’s Sharing Curve…",
            "sharing.json",
            run -> !run.config().sharingCurve().isEmpty(),
            TreeResultWriter::writeSharingCurve,
            json),
        createMenuItem(
            "Dictionary’s Codes…",
            "codes.npy",
            isDictionary,
            TreeResultWriter::writeCodes,
            DialogService.NPY),
        createMenuItem(
            "Dictionary’s Reconstruction…",
            "reconstruction.npy",
            isDictionary,
            this::createReconstructionWriter,
            DialogService.NPY));
  }

  /**
   * Reconstructs the open dataset, which is read here because the writer runs on another thread.
   */
  private BiConsumer<Path, ExecutionContext> createReconstructionWriter(TreeRunResult result) {
    TreeFitting fitting = model.createFitting(result.getSettings());
    return (file, context) ->
        TreeResultWriter.writeImages(
            file, fitting.reconstructImages(result, context).orElseThrow());
  }

  static void writeTree(Path file, TreeSnapshot snapshot) {
    AtomicFileWriter.write(
        file, out -> TreeJsonCodec.write(snapshot.tree(), snapshot.config().scales(), out));
  }

  static void writeAtoms(Path file, TreeSnapshot snapshot) {
    Size2D grid = snapshot.problem().grid();
    ArrayWriter.write(
        file,
        "atoms",
        CenteredGrid.concatenate(TreeResultWriter.composeAtoms(snapshot)),
        snapshot.tree().leaves().size(),
        grid.height(),
        grid.width());
  }

  static void writeCurves(Path file, TreeSnapshot snapshot) {
    AtomicFileWriter.write(file, out -> TreeResultWriter.writeHistory(snapshot.history(), out));
  }

  private MenuItem createMenuItem(
      String text,
      String defaultFileName,
      Predicate<TreeSnapshot> isApplicable,
      BiConsumer<Path, TreeSnapshot> write,
      ExtensionFilter... filters) {
    return createMenuItem(
        text,
        defaultFileName,
        isApplicable,
        result -> (file, _) -> write.accept(file, result.snapshot()),
        filters);
  }

  private MenuItem createMenuItem(
      String text,
      String defaultFileName,
      Predicate<TreeSnapshot> isApplicable,
      Function<TreeRunResult, BiConsumer<Path, ExecutionContext>> writerFactory,
      ExtensionFilter... filters) {
    MenuItem item =
        Widgets.createMenuItem(
            text,
            "",
            () -> {
              BiConsumer<Path, ExecutionContext> writer =
                  writerFactory.apply(model.getRun().getSnapshot().orElseThrow());
              services
                  .dialogs()
                  .chooseFileToSave("Export", defaultFileName, filters)
                  .ifPresent(
                      file -> services.writeFile(file, context -> writer.accept(file, context)));
            });
    item.disableProperty()
        .bind(
            model
                .getRun()
                .snapshotProperty()
                .map(result -> result.map(TreeRunResult::snapshot).filter(isApplicable).isEmpty()));
    return item;
  }
}
