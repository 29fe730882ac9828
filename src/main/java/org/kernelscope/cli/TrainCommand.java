package org.kernelscope.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.models.ModelTraining;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.model.Provenance;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.transform.solve.SolverJitWarmup;

/** {@code kernelscope train}. */
final class TrainCommand implements Command {
  private static final Parameter<Optional<String>> OUT =
      CommandDefinition.createOutputOption("The directory for " + ModelFile.DEFAULT_FILE_NAME);

  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition(
            "train",
            "Fits kernels and a classifier, and saves them as a model. It uses every labelled image, unless --split is given or the data has its own split.")
        .addDataOperand(true)
        .addGroup("Classify", ValidationScore.PARAMETERS)
        .addGroup("Kernels", KernelOptions.ALL)
        .addGroup("Data", DataParameters.ALL)
        .addCommonOptions(OUT);
  }

  @Override
  public CommandOutput run(CommandContext context) {
    Settings settings = KernelOptions.parseScoringSettings(context, ValidationScore.PARAMETERS);
    KernelOptions.checkLayerOptions(context, settings);
    String directory =
        context
            .get(OUT)
            .orElseThrow(
                () -> new InvalidInputException("Specify an output directory with --out DIR."));
    Path file = context.checkOutputFile(Path.of(directory, ModelFile.DEFAULT_FILE_NAME));
    SolverJitWarmup.begin();
    DataSource data = context.openData();
    var training = new ModelTraining(data, context.getExecutionContext());
    TrainTestSplit split = training.resolveSplit();
    TrainedModel model =
        training.train(
            split,
            settings,
            KernelOptions.findInitialKernels(context, data.dataset().images()),
            context.getProgressListener());
    // Another command may have written the file during the training.
    ModelFile.write(model, context.checkOutputFile(file));

    Provenance provenance = model.provenance();
    var output =
        new CommandOutput()
            .putJson("model", file.toString())
            .putJson("validation", provenance.validation())
            .putJson("classes", model.classNames())
            .putJson("images", provenance.trainingCount())
            .putJson("features", model.features().featureCount())
            .addField("Data", data.dataset().images().toString())
            .addField(
                "Trained on",
                NumberFormats.formatInteger(provenance.trainingCount()) + " (" + split.name() + ")")
            .addField("Model", model.describe())
            .addField(
                "Validation",
                provenance
                    .validation()
                    .map(accuracy -> NumberFormats.formatRounded(accuracy, 3) + " %")
                    .orElse("none"))
            .addField("Written to", file.toString());
    if (provenance.validation().isEmpty()) {
      context.addNote(
          "There is no validation accuracy, because no class has two independent training images.");
    }
    if (model.classNames().size() < data.dataset().labels().orElseThrow().classes().size()) {
      context.printWarning(
          "Some classes have no training image, so the model never predicts them.");
    }
    return output;
  }
}
