package org.kernelscope.ui.classify;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.ui.imports.KernelImportDialog;
import org.kernelscope.ui.imports.KernelImportDialog.Action;
import org.kernelscope.ui.imports.KernelImportModel;
import org.kernelscope.ui.services.WindowServices;

/** Imports a bank for the loaded dataset: frozen, as a start, or as a row of the comparison. */
public record BankImporter(WindowServices services, ClassifyModel model) {
  public void promptForFile() {
    KernelImportDialog.chooseFile(services).ifPresent(this::openFile);
  }

  public void openFile(Path file) {
    showDialog(
        file,
        List.of(
            new Action(
                "import-frozen",
                "Open Frozen",
                "Show and score the kernels as they are",
                choice -> model.kernels().importKernels(choice.toNamedBank(), true)),
            new Action(
                "import-start",
                "Use as Start",
                "Learn from these kernels",
                choice -> model.kernels().importKernels(choice.toNamedBank(), false)),
            createAddAction()));
  }

  void promptForRow() {
    KernelImportDialog.chooseFile(services)
        .ifPresent(file -> showDialog(file, List.of(createAddAction())));
  }

  private Action createAddAction() {
    return new Action(
        "import-row",
        "Add to Comparison",
        "Give the kernels a row of their own in Classify",
        this::addRow);
  }

  private void addRow(KernelImportModel choice) {
    NamedBank bank = choice.toNamedBank();
    model.comparison().addBank(bank);
    services
        .notifications()
        .showMessage(
            "Added “" + bank.name() + "” to the comparison. Compare, in Classify, scores it.");
  }

  private void showDialog(Path file, List<Action> actions) {
    KernelImportDialog.open(
        services,
        file,
        Optional.of(
            model
                .kernels()
                .getDatasetModel()
                .loadedDatasetProperty()
                .getValue()
                .dataset()
                .images()),
        actions);
  }
}
