package org.kernelscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.glass.ui.Application;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Font;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.ui.services.Theme;

class MainWindowTest extends WindowFixture {
  private boolean isLabelVisible(String text) {
    return lookup((Node node) -> node instanceof Labeled label && text.equals(label.getText()))
        .queryAll()
        .stream()
        .anyMatch(MainWindowTest::isTreeVisible);
  }

  private static boolean isTreeVisible(Node node) {
    return Stream.iterate(node, n -> n != null, Node::getParent).allMatch(Node::isVisible);
  }

  @Test
  void everyViewNamesTheDatasetAndShowsAFailedOpen() {
    interact(() -> window.open(tempDirectory.resolve("missing.npy").toString()));
    waitForText("missing.npy");
    Labeled error = lookup("#load-error").query();
    for (String tab : List.of("Data", "Kernels", "Classify", "Sweep", "Trees", "Explain")) {
      interact(() -> lookup(".top-bar .toggle-button").lookup(tab).<ToggleButton>query().fire());
      waitUntil(() -> isLabelVisible("Fashion sample") && isTreeVisible(error));
      assertThat(callOnFxThread(error::getText)).contains("missing.npy", "still “Fashion sample”");
    }

    interact(() -> window.open("sample:signals"));
    waitUntil(() -> isLabelVisible("Synthetic signals") && !isTreeVisible(error));
  }

  @Test
  void clickOnPauseAfterTheRunHasFinishedDoesNotReplayIt() {
    var finished = waitForRun();
    clickOn("#play");
    assertThat(waitForRun()).isSameAs(finished);
    clickOn("#replay");
    assertThat(waitForRun(run -> !run.equals(finished)).bank()).isEqualTo(finished.bank());
  }

  @Test
  void noticeDoesNotMoveTheView() {
    Node card = lookup(".view-card").query();
    waitForRun();
    Bounds before = callOnFxThread(() -> card.localToScene(card.getLayoutBounds()));
    interact(() -> window.getModels().services().notifications().showMessage("Saved."));
    waitForText("Saved.");
    assertThat(callOnFxThread(() -> card.localToScene(card.getLayoutBounds()))).isEqualTo(before);
  }

  @Test
  void zoomEnlargesTheFontAndActualSizeRestoresIt() {
    Labeled label = lookup("#play").queryLabeled();
    double size = callOnFxThread(() -> label.getFont().getSize());
    push(KeyCode.CONTROL, KeyCode.EQUALS);
    waitUntil(() -> label.getFont().getSize() > size);
    push(KeyCode.CONTROL, KeyCode.DIGIT0);
    waitUntil(() -> label.getFont().getSize() == size);
  }

  @Test
  void fileOpenedAtStartupIsShownWithoutTheSampleFirst() {
    var loaded = window.getModels().datasets().loadedDatasetProperty().getValue();
    interact(() -> {
      stage.close();
      stage = new Stage();
      window =
          new MainWindow(stage, TransformFixtures.WORKERS, tempDirectory.resolve("user"), loaded);
      window.showWith(Optional.of("sample:signals"));
      assertThat(stage.getTitle()).isEqualTo("Kernelscope");
      assertThat(stage.getScene().lookup(".view-card")).isNull();
    });
    assertThat(waitForRun().training().dataset().name()).isEqualTo("Synthetic signals");
    waitUntil(() -> stage.getScene().lookup(".view-card") != null);
  }

  @Test
  void hiddenDatasetMenuCreatesItsItemsOnlyWhenShown() {
    MenuButton menu = lookup("#datasets").query();
    interact(() -> window.getModels().datasets().addRecentFile(tempDirectory.resolve("a.npy")));
    assertThat(callOnFxThread(menu::getItems)).isEmpty();

    clickOn(menu);
    waitForText("a.npy");
    interact(menu::hide);
  }

  @Test
  void openFileEventOpensTheFileAndOtherEventsReachTheToolkit() throws IOException {
    Path file = Files.writeString(tempDirectory.resolve("signals.csv"), "1,2,3,4,5\n2,1,0,1,3\n");
    interact(() -> {
      Application glass = Application.GetApplication();
      Application.EventHandler original = glass.getEventHandler();
      OpenFileHandler.install(window::open);
      String[] files = {"org.kernelscope.Main", file.toString()};
      glass.getEventHandler().handleOpenFilesAction(glass, 0, files);
      glass.setEventHandler(original);
      assertThat(OpenFileHandler.class.getDeclaredMethods())
          .extracting(Method::getName)
          .containsAll(
              Stream.of(original.getClass().getDeclaredMethods()).map(Method::getName).toList());
    });

    waitUntil(() -> stage.getTitle().startsWith("signals.csv"));
  }

  @Test
  void fontIsLoadedFromADirectoryWhosePathNeedsUrlEscapes() throws IOException {
    Path directory = Files.createDirectory(tempDirectory.resolve("my checkout #1"));
    try (var in = getClass().getResourceAsStream("/fonts/Inter-Regular.ttf")) {
      Files.copy(in, directory.resolve("font.ttf"));
    }
    try (var loader = new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
      Font font = Theme.loadFont(loader.getResource("font.ttf").toExternalForm());

      assertThat(font.getFamily()).isEqualTo("Inter");
    }
  }
}
