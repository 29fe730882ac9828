package org.kernelscope.ui.models;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.Size2D;
import org.kernelscope.model.ModelFixtures;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.ui.WindowFixture;

class PredictionDialogTest extends WindowFixture {
  @Test
  void openedModelListsItsPredictions() {
    Path file = tempDirectory.resolve("waves.ksmodel");
    ModelFile.write(ModelFixtures.train(tempDirectory, Size2D.square(14), 1), file);
    PredictionModel predictions = window.getModels().classify().predictions();

    interact(() -> window.open(file.toString()));
    waitForText("classify it with waves.ksmodel");
    interact(() -> predictions.acceptFiles(List.of(tempDirectory.resolve("training.npz"))));

    waitForText("18 images · 100 % correct");
    waitForText("images, image 2");
    interact(() -> predictions.acceptFiles(List.of(tempDirectory.resolve("missing.png"))));
    waitForText("There is no file");
  }
}
