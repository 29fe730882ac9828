package org.kernelscope.ui.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.NpyArray;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.model.ModelFixtures;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.WindowModels;

class PredictionModelTest extends ViewModelFixture {
  private static final Size2D SIZE = Size2D.square(14);

  private WindowModels models;
  private PredictionModel predictions;
  private Path training;

  @BeforeEach
  void openLabeledData() {
    training =
        ModelFixtures.writeLabeled(
            tempDirectory.resolve("waves.npz"),
            ModelFixtures.createImages(30, SIZE, 1, 1),
            ModelFixtures.CLASS_NAMES);
    models = createModels(loadDataset(training.toString()));
    predictions = models.classify().predictions();
  }

  @Test
  void savedModelAgreesWithTheTestScoreAndWithDroppedFiles() throws IOException {
    dialogs.addPath(tempDirectory.resolve("saved.ksmodel"));
    predictions.promptToSave();
    models.classify().scoreTestImages();
    ImageStack images = ModelFixtures.createImages(30, SIZE, 1, 1);
    predictions.acceptFiles(
        List.of(
            ModelFixtures.writePng(tempDirectory.resolve("a.png"), images, 4),
            ModelFixtures.writePng(tempDirectory.resolve("b.png"), images, 5)));
    dialogs.addPath(tempDirectory.resolve("out.csv"));
    executor.runAll();
    predictions.promptToExportPredictions();
    executor.runAll();

    List<String> saved =
        ModelFixtures.predict(ModelFile.read(tempDirectory.resolve("saved.ksmodel")), training)
            .classes();
    assertThat(
            models
                .classify()
                .testRecordProperty()
                .getValue()
                .orElseThrow()
                .result()
                .score()
                .predictions())
        .isNotEmpty()
        .allSatisfy(expected ->
            assertThat(saved.get(expected.image()))
                .isEqualTo(ModelFixtures.CLASS_NAMES.get(expected.predicted())));
    assertThat(getResult().rows())
        .extracting(PredictionResult.Row::predicted)
        .isEqualTo(saved.subList(4, 6));
    assertThat(Files.readAllLines(tempDirectory.resolve("out.csv")))
        .hasSize(3)
        .last()
        .asString()
        .startsWith("b.png," + saved.get(5));
  }

  @Test
  void openedModelReplacesTheKernelsUntilItIsClosed() {
    Path file = tempDirectory.resolve("other.ksmodel");
    ModelFile.write(ModelFixtures.train(tempDirectory, Size2D.square(12), 1), file);

    predictions.acceptFiles(List.of(training, file));
    executor.runAll();
    assertThat(getResult().model().preprocessing().size()).isEqualTo(Size2D.square(12));

    predictions.closeModel();
    predictions.acceptFiles(List.of(training));
    executor.runAll();
    assertThat(getResult().model().preprocessing().size()).isEqualTo(SIZE);
  }

  @Test
  void anotherScaleIsAQuestion() {
    predictions.acceptFiles(
        List.of(
            ModelFixtures.writeImages(
                tempDirectory.resolve("new.npy"), ModelFixtures.createImages(3, SIZE, 1, 2), 16)));
    executor.runAll();
    assertThat(predictions.resultProperty().getValue()).isEmpty();

    predictions.resolveAmbiguity(
        ((AmbiguousInputException) predictions.failureProperty().getValue().orElseThrow())
            .getChoices()
            .getFirst());
    executor.runAll();

    assertThat(getResult().rows())
        .extracting(PredictionResult.Row::predicted)
        .isEqualTo(ModelFixtures.CLASS_NAMES);
  }

  @Test
  void scoredFeaturesHaveARowForEachImage() {
    dialogs.addPath(tempDirectory.resolve("features.npy"));
    predictions.promptToExportFeatures(
        models.datasets().loadedDatasetProperty().getValue().toDataSource());
    predictions.acceptFiles(List.of(training));
    executor.runAll();

    assertThat(NpyArray.read(tempDirectory.resolve("features.npy")).shape())
        .containsExactly(30, (int) getResult().model().features().featureCount());
  }

  private PredictionResult getResult() {
    return predictions.resultProperty().getValue().orElseThrow();
  }
}
