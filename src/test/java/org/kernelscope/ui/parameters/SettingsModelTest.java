package org.kernelscope.ui.parameters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.transform.TransformParameters.BETA;
import static org.kernelscope.transform.TransformParameters.MU;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;

class SettingsModelTest {
  private final SettingsModel model = new SettingsModel(Settings.DEFAULTS, Settings::with);
  private final Undoable edits = model.getUndoable();

  @Test
  void dragIsOneUndoStepAndANewEditClearsRedo() {
    model.drag(BETA, 1.0);
    model.drag(BETA, 2.0);
    assertThat(model.draggingProperty().getValue()).isTrue();
    model.endDrag();

    edits.undo();
    assertThat(model.get()).isEqualTo(Settings.DEFAULTS);
    assertThat(edits.canUndoProperty().getValue()).isFalse();
    edits.redo();
    assertThat(model.get().get(BETA)).isEqualTo(2);
    edits.undo();
    model.set(MU, Optional.of(3.0));
    assertThat(edits.canRedoProperty().getValue()).isFalse();
  }

  @Test
  void outOfRangeValueChangesNothing() {
    assertThatThrownBy(() -> model.set(BETA, -1.0)).isInstanceOf(InvalidInputException.class);

    assertThat(model.get()).isEqualTo(Settings.DEFAULTS);
    assertThat(edits.canUndoProperty().getValue()).isFalse();
  }

  @Test
  void errorStaysWithTheParameterThatCausedIt() {
    model.set(BETA, 2.0);
    model.reportError("invalid");
    model.set(MU, Optional.of(2.0));
    model.reportError("invalid");
    assertThat(model.errorProperty(Optional.of(BETA)).getValue()).isEqualTo("invalid");
    assertThat(model.errorProperty(Optional.of(MU)).getValue()).isEmpty();

    model.clearLastChanged();
    model.reportError("no data");
    assertThat(model.errorProperty(Optional.empty()).getValue()).isEqualTo("no data");
  }
}
