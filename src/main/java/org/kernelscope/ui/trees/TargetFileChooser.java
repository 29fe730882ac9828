package org.kernelscope.ui.trees;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.model.kernels.KernelFile;
import org.kernelscope.model.kernels.KernelReading;
import org.kernelscope.numeric.KernelLayout;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.ui.imports.KernelImportDialog;
import org.kernelscope.ui.imports.KernelImportModel;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.WindowServices;

/** Prompts for a tree's target file. A kernel file is previewed first, to select its reading. */
public record TargetFileChooser(WindowServices services, SettingsModel settings) {
  /** Returns an image file. For a kernel file it returns empty, and the dialog sets the target. */
  Optional<Path> chooseFile() {
    String[] patterns =
        Stream.concat(
                KernelFile.EXTENSIONS.stream(), Stream.of("png", "jpg", "jpeg", "tif", "tiff"))
            .map(extension -> "*." + extension)
            .toArray(String[]::new);
    Optional<Path> file =
        NameOrFileRow.createFileChooser(services.dialogs(), "atoms or an image", patterns).get();
    file.filter(KernelFile::hasKernelExtension).ifPresent(this::openKernelFile);
    return file.filter(path -> !KernelFile.hasKernelExtension(path));
  }

  public void openKernelFile(Path file) {
    var action =
        new KernelImportDialog.Action(
            "import-target",
            "Fit a Tree",
            "Use each channel of each kernel as a target atom",
            this::setTarget);
    KernelImportDialog.open(services, file, Optional.empty(), List.of(action));
  }

  private void setTarget(KernelImportModel choice) {
    KernelReading reading = choice.selectionProperty().get().orElseThrow().reading();
    settings.replace(
        settings
            .get()
            .with(TreeParameters.TARGET, choice.getFile().path().toString())
            .with(KernelLayout.PARAMETER, Optional.of(reading.layout()))
            .with(
                KernelLayout.TENSOR,
                Optional.of(reading.tensor().name())
                    .filter(_ -> choice.getFile().tensors().size() > 1)));
  }
}
