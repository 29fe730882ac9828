package org.kernelscope.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.api.analysis.AnalyzedStack;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.experiment.inspection.ImportanceReport;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.inspection.CaptionedFigure;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.WindowModels;
import org.kernelscope.ui.parameters.SettingsModel;

class InspectorModelTest extends ViewModelFixture {
  private WindowModels models;
  private SettingsModel settings;
  private InspectorModel inspector;

  @BeforeEach
  void openInspector() {
    models = createModels();
    settings = models.kernels().getSettingsModel();
    change(TransformParameters.KERNELS, Optional.of(3));
    inspector = models.inspector();
    models.kernels().selectedKernelProperty().set(new KernelIndex(1));
    inspector.open();
    executor.runAll();
  }

  @Test
  void computesOnlyTheOpenPageAndFollowsBeta() {
    assertThat(getCaption(FigureKind.STRONGEST)).contains("training signals");
    assertThat(inspector.figureProperty(FigureKind.INVERSION).getValue()).isEqualTo(Drawable.BLANK);
    inspector.pageProperty().set(InspectorPage.RECONSTRUCTION);
    change(TransformParameters.BETA, 0.25);
    assertThat(getCaption(FigureKind.INVERSION)).contains("dB at β = 0.25");
    inspector.close();
    assertThat(inspector.openProperty().getValue()).isFalse();
    assertThat(inspector.figureProperty(FigureKind.INVERSION).getValue()).isEqualTo(Drawable.BLANK);
  }

  @Test
  void prunedBankIsValidatedTestedAndSaved() {
    KernelBank learned = models.kernels().getRun().getSnapshot().orElseThrow().bank();
    inspector.pageProperty().set(InspectorPage.IMPORTANCE);
    executor.runAll();
    inspector.getImportance().keepBest(1);
    waitUntilIdle(models.kernels().getRun());

    ImportanceReport report = inspector.getImportance().reportProperty().getValue().orElseThrow();
    double[] expectedTaps = learned.kernel(report.ranking().getFirst().index());
    assertThat(models.kernels().getRun().getSnapshot().orElseThrow().bank()).isEqualTo(learned);
    assertThat(getCaption(FigureKind.IMPORTANCE)).contains("nested validation");
    assertThat(models.classify().displayedProperty().getValue().orElseThrow().score())
        .isEqualTo(report.maskedScore());
    models.classify().scoreTestImages();
    executor.runAll();
    assertThat(
            models
                .classify()
                .testRecordProperty()
                .getValue()
                .orElseThrow()
                .banks()
                .getFirst()
                .toArray())
        .isEqualTo(expectedTaps);
    Path file = tempDirectory.resolve("pruned.kscope");
    models.workspace().save(file, () -> {}, services.notifications()::showError);
    executor.runAll();
    assertThat(
            AnalyzedStack.readWorkspace(file, Optional.empty(), _ -> {}).kernels().bank().toArray())
        .isEqualTo(expectedTaps);
  }

  @Test
  void lastKernelStaysEnabledAndANewSeedEnablesAll() {
    for (int i = 0; i < 3; i++) {
      inspector.toggleKernel();
      inspector.moveSelection(1);
    }
    assertThat(settings.get().get(KernelMask.PARAMETER)).hasToString("2,3");
    assertThat(getNotification()).contains("at least one");
    change(TransformParameters.BETA, 0.4);
    assertThat(settings.get().get(KernelMask.PARAMETER)).hasToString("2,3");
    change(Parameter.SEED, 9);
    assertThat(settings.get().get(KernelMask.PARAMETER)).isEqualTo(KernelMask.NONE);
  }

  @Test
  void evidenceExplainsTheDisplayedPrediction() {
    var displayed = models.classify().displayedProperty().getValue().orElseThrow();
    ClassificationResult.Prediction prediction = displayed.score().predictions().getLast();
    models.classify().evidence().openProperty().set(true);
    models.datasets().selectedImageProperty().set(prediction.image());
    executor.runAll();
    assertThat(models.classify().evidence().figureProperty().getValue().toString())
        .contains("predicted: " + displayed.classNames().get(prediction.predicted()));
  }

  private <T> void change(Parameter<T> parameter, T value) {
    settings.set(parameter, value);
    waitUntilIdle(models.kernels().getRun());
  }

  private String getCaption(FigureKind kind) {
    return ((CaptionedFigure) inspector.figureProperty(kind).getValue()).caption();
  }
}
