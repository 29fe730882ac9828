package org.kernelscope.ui.teaching;

import java.util.Optional;
import java.util.function.Function;
import javafx.beans.Observable;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.ui.kernels.KernelsModel;

/**
 * The kernel bank being edited. A completed edit initialises a paused run if the bank is valid, and
 * otherwise remains a draft.
 */
final class KernelEditModel {
  private final KernelsModel model;
  private final ObjectProperty<Optional<KernelBank>> draft =
      new SimpleObjectProperty<>(Optional.empty());
  private final StringProperty validationError = new SimpleStringProperty("");
  private boolean editing;

  KernelEditModel(KernelsModel model) {
    this.model = model;
    model.getRun().snapshotProperty().subscribe(run -> run.ifPresent(this::discardObsoleteDraft));
  }

  /** Invalidated by every edit. */
  Observable draftProperty() {
    return draft;
  }

  /** The reason why the draft cannot initialise a run, or the empty string. */
  ObservableValue<String> validationErrorProperty() {
    return validationError;
  }

  /**
   * Returns the draft, else the run's bank. At iteration 0 that is the initial bank, before the
   * zero-mean projection.
   */
  KernelBank getBank(TransformRun run) {
    return draft
        .get()
        .filter(bank -> bank.shape().equals(run.bank().shape()))
        .orElse(run.snapshot().iterationCount() == 0 ? run.snapshot().initialBank() : run.bank());
  }

  /** Pauses learning and replaces the selected kernel with the result of {@code kernelFunction}. */
  void editKernel(Function<KernelBank, double[]> kernelFunction) {
    model.getRun().getRunner().pause();
    editing = true;
    draft.set(
        model
            .getRun()
            .getSnapshot()
            .map(this::getBank)
            .map(bank ->
                bank.with(TopicWidgets.getKernelIndex(model, bank), kernelFunction.apply(bank))));
  }

  boolean isEditing() {
    return editing;
  }

  void finishEdit() {
    if (editing) {
      editing = false;
      try {
        draft.get().ifPresent(bank -> bank.projectAndValidate(model.getSettingsModel().get()));
        validationError.set("");
        draft.get().ifPresent(model::startFromKernels);
      } catch (InvalidInputException e) {
        validationError.set(e.getMessage() + " Paint on before learning.");
      }
    }
  }

  void reset() {
    editing = false;
    draft.set(Optional.empty());
    validationError.set("");
  }

  private void discardObsoleteDraft(TransformRun run) {
    boolean applied = draft.get().filter(run.snapshot().initialBank()::equals).isPresent();
    boolean superseded =
        model.getRun().stateProperty().getValue() != SolverRunner.RunState.PAUSED
            || draft.get().filter(bank -> !bank.shape().equals(run.bank().shape())).isPresent();
    if (!editing && (applied || superseded)) {
      reset();
    }
  }
}
