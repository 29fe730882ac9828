package org.kernelscope.api.analysis;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.KernelMetadata;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.classify.ClassifierSettingsSection;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.runs.TransformRunsSection;

/**
 * Kernels from a file, with whatever the file records of how to apply them.
 *
 * @param kernels the enabled kernels of each layer
 * @param settings the settings of the layers, the read-out and the classifier
 * @param dataOptions the options with which the training data was read
 */
public record AnalyzedStack(InitialKernels kernels, Settings settings, Settings dataOptions) {
  /** Sets the depth to that of {@code kernels}, none of which is disabled. */
  public AnalyzedStack {
    settings = KernelMask.clear(settings).with(LayerParameters.LAYERS, kernels.listBanks().size());
  }

  /**
   * Reads the kernels of a model.
   *
   * @param file a .ksmodel file
   * @return the kernels and their settings
   * @throws InvalidInputException if the file is damaged
   */
  public static AnalyzedStack readModel(Path file) {
    TrainedModel model = ModelFile.read(file);
    return new AnalyzedStack(
        InitialKernels.ofBanks(model.features().stack().listBanks()).orElseThrow(),
        parseSettings(model.provenance().settings()),
        model.preprocessing().options());
  }

  /**
   * Reads the enabled kernels of a run.
   *
   * @param file a .kscope file
   * @param runNumber the run, or empty for the current one
   * @param onNote receives each warning
   * @return the kernels and their settings
   * @throws InvalidInputException if the file is damaged or lacks the run
   */
  public static AnalyzedStack readWorkspace(
      Path file, Optional<Integer> runNumber, Consumer<String> onNote) {
    Workspace workspace = WorkspaceFile.read(file, onNote);
    var history = workspace.get(TransformRunsSection.SECTION);
    TransformRunResult run =
        history
            .findRun(runNumber.orElse(history.currentRunId()))
            .orElseThrow(() ->
                new InvalidInputException(
                    file
                        + " has no run of kernels"
                        + runNumber.map(number -> " numbered " + number).orElse("")
                        + "."))
            .result();
    KernelMask mask = KernelMask.of(run.getSettings());
    if (!mask.isEmpty()) {
      onNote.accept(
          "The run’s disabled kernels (" + mask + ") are left out, and the others are renumbered.");
    }
    return new AnalyzedStack(
        InitialKernels.ofBanks(run.stack().listEnabledBanks()).orElseThrow(),
        run.getSettings()
            .withValuesFrom(
                ValidationScore.PARAMETERS,
                run.validation()
                    .flatMap(ValidationScore::settings)
                    .orElseGet(() -> workspace.get(ClassifierSettingsSection.SECTION))),
        run.dataset().options());
  }

  /**
   * Adds the settings from the metadata beside a kernel file, if there is any.
   *
   * @param kernels the kernels that were read from {@code file}
   * @param file the kernel file
   * @return the kernels and their settings
   * @throws InvalidInputException if the metadata is damaged
   */
  public static AnalyzedStack ofKernelFile(InitialKernels kernels, Path file) {
    return new AnalyzedStack(
        kernels,
        parseSettings(KernelMetadata.read(file).map(KernelMetadata::settings).orElse(Map.of())),
        Settings.DEFAULTS);
  }

  private static Settings parseSettings(Map<String, String> texts) {
    Settings settings = Settings.DEFAULTS;
    List<Parameter<?>> parameters =
        Stream.concat(TransformRun.PARAMETERS.stream(), ValidationScore.PARAMETERS.stream())
            .toList();
    for (Parameter<?> parameter : parameters) {
      settings =
          settings.withText(
              parameter, texts.getOrDefault(parameter.key(), settings.toText(parameter)));
    }
    return settings;
  }
}
