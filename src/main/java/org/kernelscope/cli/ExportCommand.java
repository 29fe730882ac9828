package org.kernelscope.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.data.preprocess.Preprocessing;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.file.ModelExporter;
import org.kernelscope.model.file.ModelFile;

/** {@code kernelscope export}. */
final class ExportCommand implements Command {
  private static final Parameter<Optional<String>> OUT =
      CommandDefinition.createOutputOption(
          "The file to write, whose extension selects the format: .onnx, .npz or .mat");

  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition(
            "export", "Converts a model to ONNX, or to arrays for NumPy or MATLAB.")
        .addOperand("MODEL", "A .ksmodel file.", true)
        .addCommonOptions(OUT);
  }

  @Override
  public CommandOutput run(CommandContext context) {
    Path file =
        context
            .findOutputFile(OUT, ModelExporter.EXTENSIONS)
            .orElseThrow(() ->
                new InvalidInputException(
                    "Specify the file to write with --out FILE.onnx, .npz or .mat."));
    TrainedModel model = ModelFile.read(Path.of(context.getOperand().orElseThrow()));
    ModelExporter.export(model, file).forEach(context::addNote);
    Preprocessing input = model.preprocessing();
    return new CommandOutput()
        .putJson("file", file.toString())
        .putJson("classes", model.classNames())
        .putJson("channels", input.channels())
        .putJson("height", input.size().height())
        .putJson("width", input.size().width())
        .addField("Model", model.describe())
        .addField("Written to", file.toString());
  }
}
