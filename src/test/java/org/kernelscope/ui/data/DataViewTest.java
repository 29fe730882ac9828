package org.kernelscope.ui.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.ChoiceBox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.data.options.Role;
import org.kernelscope.ui.WindowFixture;
import org.kernelscope.ui.browser.ControlNames;

class DataViewTest extends WindowFixture {
  @BeforeEach
  void showDataView() {
    clickOn("Data");
    waitForText("700 training, 300 test");
  }

  @Test
  void classAndPartitionFilterGridAndClickSelectsImage() {
    clickOn("Trouser");
    waitForText("100 of 1,000");
    clickHitRegion("#all-images", 16);
    waitForText("Trouser 1 · class Trouser");
    clickOn("Test");
    waitForText("30 of 1,000");
  }

  @Test
  void roleCanBeChangedAndMessagesNameControls() throws IOException {
    Path file =
        Files.writeString(
            tempDirectory.resolve("roles.csv"),
            "trial,label,a,b\n1,x,1,2\n2,y,3,1\n3,x,0,2\n4,y,5,2\n");
    interact(() -> window.open(file.toString()));
    waitForText("4 signals of 2");
    interact(() -> lookup("#role-0").<ChoiceBox<Role>>query().setValue(Role.VALUE));
    waitForText("4 signals of 3");
    assertThat(ControlNames.replaceOptions("use --split-seed 2 or --no-colour"))
        .isEqualTo("use “Split seed” 2 or turning off “Colour”");
  }

  @Test
  void ignoresOutOfRangeSelection() {
    var selected = window.getModels().kernels().getDatasetModel().selectedImageProperty();
    interact(() -> {
      selected.set(999);
      selected.set(1000);
    });
    assertThat(callOnFxThread(selected::get)).isEqualTo(999);
  }

  @Test
  void optionReloadsDatasetAndInvalidValueKeepsIt() {
    enterValue("resize", "14");
    waitForText("1,000 images of 14 × 14");
    enterValue("tile", "40");
    waitForText("A tile of 40 × 40 does not fit");
    Node row = lookup("#tile").query().getParent().getParent();
    assertThat(from(row).lookup(".problem").queryLabeled().getText()).contains("does not fit");
    assertThat(callOnFxThread(() -> isTextVisible("1,000 images of 14 × 14"))).isTrue();
    enterValue("tile", "");
    enterValue("split", "5-per-class");
    waitForText("50 training, 950 test");
  }

  @Test
  void ambiguousFileShowsPreviewsAndOpensSelectedChoice() throws IOException {
    Path file =
        Files.writeString(
            tempDirectory.resolve("two.csv"),
            "kind,site,a,b\nup,x,1,2\nup,y,3,1\ndown,z,0,2\ndown,z,5,2\n");
    interact(() -> window.open(file.toString()));
    waitForText("2 classes");
    waitForText("3 classes");
    clickOn("#reading-1");
    waitUntil(() -> stage.getTitle().startsWith("two.csv"));
    waitForText("Class labels from “column site”");
  }

  @Test
  void savedWorkspaceIsAddedToRecentFiles() {
    Path file = tempDirectory.resolve("mine.kscope");
    saveWorkspace(file);
    assertThat(
            callOnFxThread(() ->
                window.getModels().kernels().getDatasetModel().recentFilesProperty().getValue()))
        .containsExactly(file.toString());
  }

  @Test
  void optionsApplyToFailedSource() {
    Path images =
        DatasetFixtures.writeNpy(
            tempDirectory.resolve("x.npy"), new float[] {1, 2, 3, 4, 5, 6, 7, 8}, 2, 2, 2);
    DatasetFixtures.writeNpy(tempDirectory.resolve("y.npy"), new float[] {0, 1, 1}, 3);
    interact(() -> window.open(images.toString()));
    waitForText("These options are now for x.npy");
    enterValue("labels", "none");
    waitForText("2 images of 2 × 2");
  }
}
