package org.kernelscope.ui.imports;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.KernelFile;
import org.kernelscope.model.kernels.KernelReading;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.model.kernels.tensor.KernelTensor;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.concurrent.TaskExecutor;

/** The choice of a tensor and a layout in a kernel file. Tensors are decoded in the background. */
public final class KernelImportModel {
  private final KernelFile file;
  private final Optional<ImageStack> images;
  private final LatestTaskExecutor executor;
  private final ObjectProperty<KernelTensor> tensor;
  private final ObjectProperty<List<Candidate>> candidates = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Optional<Candidate>> selection =
      new SimpleObjectProperty<>(Optional.empty());
  private final StringProperty name = new SimpleStringProperty("");
  private final StringProperty error = new SimpleStringProperty("");

  /**
   * One distinct bank that the tensor can be read as.
   *
   * @param title the names of the layouts that give it
   * @param isDefault whether the file determines this reading
   */
  public record Candidate(
      String title, KernelReading reading, InitialKernels kernels, boolean isDefault) {}

  /** Selects the first tensor that suits {@code images}, the data to which it will be applied. */
  public KernelImportModel(
      TaskExecutor taskExecutor, KernelFile file, Optional<ImageStack> images) {
    this.file = file;
    this.images = images;
    executor = new LatestTaskExecutor(taskExecutor, "decoding-kernels");
    tensor =
        new SimpleObjectProperty<>(
            file.tensors().stream()
                .filter(candidate -> !file.listReadings(candidate, images).isEmpty())
                .findFirst()
                .orElse(file.tensors().getFirst()));
    tensor.subscribe(this::loadCandidates);
  }

  public KernelFile getFile() {
    return file;
  }

  public ObjectProperty<KernelTensor> tensorProperty() {
    return tensor;
  }

  public ObservableValue<List<Candidate>> candidatesProperty() {
    return candidates;
  }

  /** Empty until the user selects a layout, unless the file determines it. */
  public ObjectProperty<Optional<Candidate>> selectionProperty() {
    return selection;
  }

  /** The name of the run or of the comparison's row. */
  public StringProperty nameProperty() {
    return name;
  }

  /** The reason that the tensor has no candidates, or empty. */
  public ObservableValue<String> errorProperty() {
    return error;
  }

  /** Requires a selection. */
  public NamedBank toNamedBank() {
    return new NamedBank(name.get(), selection.get().orElseThrow().kernels());
  }

  void cancelDecoding() {
    executor.cancel();
  }

  private void loadCandidates(KernelTensor selected) {
    selection.set(Optional.empty());
    candidates.set(List.of());
    error.set("");
    name.set(
        FileEntry.of(file.path()).getStem()
            + (file.tensors().size() > 1 ? " " + selected.name() : ""));
    executor.start(
        (_, _) -> decodeCandidates(selected),
        decoded -> {
          candidates.set(decoded);
          selection.set(decoded.stream().filter(Candidate::isDefault).findFirst());
        },
        cause -> error.set(ErrorMessages.formatMessage(cause)));
  }

  private List<Candidate> decodeCandidates(KernelTensor selected) {
    Optional<KernelReading> defaultReading = file.findDefaultReading(selected, images);
    List<KernelReading> readings = file.requireReadings(selected, images);
    List<Candidate> decoded = new ArrayList<>();
    Optional<InvalidInputException> failure = Optional.empty();
    for (List<KernelReading> group :
        readings.stream()
            .collect(
                Collectors.groupingBy(
                    KernelReading::describeAxes, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      try {
        decoded.add(
            new Candidate(
                group.stream()
                    .map(reading -> reading.layout().getDisplayName())
                    .collect(Collectors.joining(" or ")),
                group.getFirst(),
                InitialKernels.of(file, group.getFirst(), images),
                defaultReading.filter(group::contains).isPresent()));
      } catch (InvalidInputException e) {
        // A wrong layout often exceeds a limit that the right one does not.
        failure = Optional.of(e);
      }
    }
    if (decoded.isEmpty()) {
      throw failure.orElseThrow();
    }
    return List.copyOf(decoded);
  }
}
