package org.kernelscope.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.Size2D;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.ui.WindowFixture;
import org.kernelscope.ui.audit.TextAudit;
import org.kernelscope.ui.canvas.DrawableView;

class InspectorPaneTest extends WindowFixture {
  @Test
  void opensOnAKernelOpensAPatchAndClosesOnEscape() {
    waitForRun();
    assertThat(lookup("#inspector").tryQuery()).isEmpty();
    clickHitRegion("#kernels-figure", new KernelIndex(2));
    waitUntil(() ->
        lookup("#inspector-strongest .picture")
            .<DrawableView>tryQuery()
            .filter(view -> !view.getHitRegions().isEmpty())
            .isPresent());
    DrawableView patches = lookup("#inspector-strongest .picture").query();
    Object image = callOnFxThread(() -> patches.getHitRegions().get(1).target());
    clickHitRegion("#inspector-strongest", image);
    waitUntil(() -> image.equals(window.getModels().datasets().selectedImageProperty().get()));

    clickOn("#kernel-enabled");
    waitForRun(run -> "3".equals(run.settings().toText(KernelMask.PARAMETER)));
    for (InspectorPage page : InspectorPage.values()) {
      auditPage(page);
    }
    push(KeyCode.ESCAPE);
    waitUntil(() -> lookup("#inspector").tryQuery().isEmpty());
    waitForText("1 kernel disabled");
  }

  private void auditPage(InspectorPage page) {
    InspectorModel inspector = window.getModels().inspector();
    interact(() -> inspector.pageProperty().set(page));
    waitUntil(() ->
        page.listKinds().stream()
            .allMatch(kind ->
                kind == FigureKind.IMPORTANCE
                    ? inspector.getImportance().reportProperty().getValue().isPresent()
                    : !Drawable.BLANK.equals(inspector.figureProperty(kind).getValue())));
    for (Size2D size : List.of(new Size2D(570, 960), new Size2D(720, 1280))) {
      List<String> faults =
          callOnFxThread(() -> {
            stage.getScene().getRoot().resize(size.width(), size.height());
            return TextAudit.findFaults(stage.getScene());
          });
      assertThat(faults).as(page + " at " + size).isEmpty();
    }
  }
}
