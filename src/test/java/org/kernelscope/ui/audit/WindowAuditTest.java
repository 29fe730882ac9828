package org.kernelscope.ui.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javafx.scene.Scene;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.SolverRunner.RunState;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.ui.WindowFixture;

class WindowAuditTest extends WindowFixture {
  private static final List<String> TABS =
      List.of("Data", "Kernels", "Classify", "Sweep", "Trees", "Explain");

  /** The first is the minimum window without its title bar. */
  private static final List<Size2D> SIZES =
      List.of(new Size2D(570, 960), new Size2D(720, 1280), new Size2D(1080, 1920));

  private final Set<String> faults = new TreeSet<>();

  @Test
  void everyViewFitsItsTextAndMarksItsTabStops() {
    waitForRun();
    waitUntil(
        () -> window.getModels().classify().validation().scoresProperty().getValue().isPresent());
    for (String tab : TABS) {
      selectTab(tab);
      if ("Trees".equals(tab)) {
        waitUntil(() ->
            window.getModels().trees().getRun().stateProperty().getValue() == RunState.FINISHED);
      }
      interact(
          () -> lookup(".more").<ToggleButton>queryAll().forEach(more -> more.setSelected(true)));
      auditModes(tab);
      auditFocus(tab);
    }
    assertThat(String.join("\n", faults)).isEmpty();
  }

  @Test
  void stackAndInspectorFitTheirText() {
    interact(() -> window.getModels().kernels().getLayerSelection().addLayer());
    waitUntil(() ->
        window
            .getModels()
            .classify()
            .validation()
            .scoresProperty()
            .getValue()
            .filter(scores -> scores.input().run().stack().depth() == 2)
            .isPresent());
    auditModes("Two layers");
    interact(() -> window.getModels().kernels().getLayerSelection().select(1));
    interact(() ->
        stage
            .getScene()
            .getRoot()
            .resize(stage.getScene().getWidth(), stage.getScene().getHeight()));
    clickHitRegion("#kernels-figure", new KernelIndex(0));
    auditModes("Inspector");
    auditFocus("Inspector");
    assertThat(String.join("\n", faults)).isEmpty();
  }

  @Test
  void dialogsFitTheirTextAndMarkTheirTabStops() {
    waitForRun();
    for (String command :
        List.of("Manual", "About Kernelscope", "Keyboard Shortcuts", "Compose a Figure…")) {
      interact(() ->
          lookup(".menu-bar").queryAs(MenuBar.class).getMenus().stream()
              .flatMap(WindowAuditTest::listItems)
              .filter(item -> command.equals(item.getText()))
              .findFirst()
              .orElseThrow()
              .fire());
      waitUntil(() -> lookup(".dialog-pane").tryQuery().isPresent());
      Scene dialog = callOnFxThread(() -> lookup(".dialog-pane").query().getScene());
      interact(() -> {
        TextAudit.findFaults(dialog).forEach(fault -> faults.add(command + ": " + fault));
        FocusAudit.findFaults(dialog).forEach(fault -> faults.add(command + ": " + fault));
        dialog.getWindow().hide();
      });
    }
    assertThat(String.join("\n", faults)).isEmpty();
  }

  private static Stream<MenuItem> listItems(MenuItem item) {
    return item instanceof Menu menu
        ? menu.getItems().stream().flatMap(WindowAuditTest::listItems)
        : Stream.of(item);
  }

  private void auditFocus(String state) {
    callOnFxThread(() -> FocusAudit.findFaults(stage.getScene()))
        .forEach(fault -> faults.add(state + ": " + fault));
  }

  private void selectTab(String tab) {
    interact(() -> lookup(".top-bar .toggle-button").lookup(tab).<ToggleButton>query().fire());
  }

  /** Audits the view in each mode of each card. */
  private void auditModes(String state) {
    auditSizes(state);
    for (ToggleButton mode : lookup(".modes > .toggle-button").<ToggleButton>queryAll()) {
      if (!callOnFxThread(mode::isSelected)) {
        interact(mode::fire);
        auditSizes(state);
      }
    }
  }

  /** Resizes the root between two frames, because the headless screen is too small for it. */
  private void auditSizes(String state) {
    interact(() -> {
      Scene scene = stage.getScene();
      for (Size2D size : SIZES) {
        scene.getRoot().resize(size.width(), size.height());
        TextAudit.findFaults(scene)
            .forEach(fault -> faults.add(state + " at " + size.width() + ": " + fault));
      }
      scene.getRoot().resize(scene.getWidth(), scene.getHeight());
    });
  }
}
