package org.kernelscope.ui.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.KernelFile;
import org.kernelscope.model.kernels.KernelFixtures;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.WindowModels;
import org.kernelscope.ui.imports.KernelImportModel.Candidate;
import org.kernelscope.workspace.WorkspaceFile;

class KernelImportModelTest extends ViewModelFixture {
  private static final ImageStack COLOR_IMAGE =
      ImageStack.wrap(Size2D.square(8), 3, new float[192]);

  @Test
  void ambiguousArrayHasNoSelectionAndOneCandidatePerDistinctReading() {
    KernelImportModel model = openFile("keras.npy");
    assertThat(model.candidatesProperty().getValue())
        .extracting(Candidate::title)
        .containsExactly("Keras", "SPORCO or MATLAB");
    assertThat(model.selectionProperty().get()).isEmpty();
  }

  @Test
  void networkSelectsTheTensorThatSuitsTheData() {
    KernelImportModel model = openFile("network.onnx");
    assertThat(model.toNamedBank().name()).isEqualTo("network 0.weight");

    model.tensorProperty().set(model.getFile().tensors().getLast());
    executor.runAll();
    assertThat(model.selectionProperty().get()).isEmpty();
    assertThat(model.errorProperty().getValue()).contains("4 channels, which do not suit");
  }

  @Test
  void frozenBankSurvivesChangesAndAWorkspaceUntilTheRunRestarts() {
    WindowModels models = createModels();
    KernelBank bank = KernelBank.random(new BankShape(9, new Size2D(1, 4), 1), 99);
    var imported = new NamedBank("mine", InitialKernels.ofBanks(List.of(bank)).orElseThrow());
    models.kernels().importKernels(imported, true);
    models.classify().comparison().addBank(imported);
    waitUntilIdle(models.kernels().getRun());
    assertThat(models.kernelRuns().historyProperty().getValue().runs().getLast().name())
        .isEqualTo("mine");
    models.kernels().getSettingsModel().set(TransformParameters.BETA, 0.1);
    assertThat(waitForRun(models).bank()).isEqualTo(bank);
    models.datasets().setLoadedDataset(loadDataset("sample:signals"));
    assertThat(waitForRun(models).bank()).isEqualTo(bank);
    Path file = tempDirectory.resolve("a" + WorkspaceFile.EXTENSION);
    models.workspace().save(file, () -> {}, services.notifications()::showError);
    executor.runAll();

    WindowModels restored = createModels();
    restored.workspace().open(file);
    assertThat(waitForRun(restored).snapshot().isFrozen()).isTrue();
    assertThat(restored.kernels().importedKernelsProperty().getValue()).contains(imported);
    assertThat(restored.classify().comparison().banksProperty().getValue())
        .containsExactly(imported);

    restored.kernels().getSettingsModel().set(TransformParameters.ITERATIONS, 2);
    restored.kernels().getSettingsModel().set(Parameter.SEED, 5);
    TransformRun restarted = waitForRun(restored);
    assertThat(restarted.settings().get(TransformParameters.FREEZE)).isFalse();
    assertThat(restarted.stack().listWarmStarts()).isEmpty();
    assertThat(restored.kernels().importedKernelsProperty().getValue()).isEmpty();
  }

  private TransformRun waitForRun(WindowModels models) {
    waitUntilIdle(models.kernels().getRun());
    return models.kernels().getRun().getSnapshot().orElseThrow();
  }

  private KernelImportModel openFile(String name) {
    var model =
        new KernelImportModel(
            executor,
            KernelFile.open(KernelFixtures.getPath(name), ExecutionContext.SEQUENTIAL),
            Optional.of(COLOR_IMAGE));
    executor.runAll();
    return model;
  }
}
