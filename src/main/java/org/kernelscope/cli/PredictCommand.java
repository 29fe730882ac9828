package org.kernelscope.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.kernelscope.api.models.FeatureCollector;
import org.kernelscope.api.models.PredictionBatch;
import org.kernelscope.api.models.PredictionCsvWriter;
import org.kernelscope.api.models.PredictionReport;
import org.kernelscope.api.models.Predictor;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.preprocess.ValueScaleGuard;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.numeric.matrix.VectorOps;

/** {@code kernelscope predict}. */
final class PredictCommand implements Command {
  private static final int MAX_PRINTED_ROWS = 50;

  private static final Parameter<Optional<String>> OUT =
      CommandDefinition.createOutputOption("A CSV file for each image’s name, class and scores");
  private static final Parameter<Optional<String>> FEATURES =
      Parameter.ofOptional(
          "features",
          "Features",
          "A .npy, .npz or .mat file for the features that the classifier scores",
          new ParameterType.StringType("a path"));

  /**
   * The options that say how to read the data. The model fixes the size and the values' scaling.
   */
  private static final List<Parameter<?>> DATA_PARAMETERS =
      List.of(
          ValueScaleGuard.VALUE_SCALE,
          DataParameters.SHAPE,
          DataParameters.TILE,
          DataParameters.TRANSPOSE,
          DataParameters.COLOR,
          DataParameters.AS_CHANNELS,
          DataParameters.COUNT_AXIS,
          DataParameters.IMAGES,
          DataParameters.LABELS,
          DataParameters.GROUPS,
          DataParameters.ROLES,
          DataParameters.LEGACY_READING);

  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition(
            "predict", "Applies a model to new data, which is converted as the training data was.")
        .addOperand("MODEL", "A .ksmodel file.", true)
        .addDataOperand(true)
        .addGroup("Data (the defaults are the training data’s options)", DATA_PARAMETERS)
        .addCommonOptions(OUT, FEATURES);
  }

  @Override
  public CommandOutput run(CommandContext context) {
    Optional<Path> tableFile = context.findOutputFile(OUT, List.of("csv"));
    Optional<Path> featureFile = context.findOutputFile(FEATURES, FeatureCollector.EXTENSIONS);
    TrainedModel model = ModelFile.read(Path.of(context.getOperand().orElseThrow()));
    var predictor = new Predictor(model, context.getExecutionContext());
    Settings options =
        context.getSettings(predictor.getDefaultOptions(), Settings::with, DATA_PARAMETERS);

    List<String> predictions = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>(List.of(List.of("Name", "Class", "Score")));
    var report = new AtomicReference<PredictionReport>();
    try (var features = new FeatureCollector()) {
      Consumer<PredictionBatch> collect =
          batch -> {
            predictions.addAll(batch.predictions());
            addRows(batch, rows);
            featureFile.ifPresent(_ -> features.accept(batch));
          };
      Consumer<Consumer<PredictionBatch>> predict =
          consumer ->
              report.set(
                  predictor.predict(
                      List.of(context.getOperand(1).orElseThrow()),
                      options,
                      context.getProgressListener(),
                      consumer));
      tableFile.ifPresentOrElse(
          file ->
              AtomicFileWriter.write(
                  file,
                  out ->
                      predict.accept(
                          collect.andThen(new PredictionCsvWriter(model.classNames(), out)))),
          () -> predict.accept(collect));
      featureFile.ifPresent(features::write);
    }

    PredictionReport summary = Objects.requireNonNull(report.get());
    summary.notes().forEach(context::addNote);
    summary.warnings().forEach(context::printWarning);
    var output =
        new CommandOutput()
            .putJson("images", summary.imageCount())
            .putJson("classes", model.classNames())
            .putJson("predictions", predictions)
            .addField("Model", model.describe())
            .addField("Classified", NumberFormats.formatInteger(summary.imageCount()));
    summary
        .accuracy()
        .ifPresent(accuracy ->
            output
                .putJson("accuracy", accuracy)
                .addField("Accuracy", NumberFormats.formatRounded(accuracy, 4) + " %"));
    Stream.concat(tableFile.stream(), featureFile.stream())
        .forEach(file -> output.addField("Written to", file.toString()));
    if (tableFile.isEmpty()) {
      output.addTable(rows);
      if (summary.imageCount() > MAX_PRINTED_ROWS) {
        output.addParagraph(
            "These are the first " + MAX_PRINTED_ROWS + ". --out FILE.csv writes them all.");
      }
    }
    return output;
  }

  private static void addRows(PredictionBatch batch, List<List<String>> rows) {
    for (int i = 0; i < batch.items().size() && rows.size() <= MAX_PRINTED_ROWS; i++) {
      float[] scores = batch.scores().row(i);
      rows.add(
          List.of(
              batch.items().get(i).name(),
              batch.predictions().get(i),
              NumberFormats.formatRounded(scores[VectorOps.argmax(scores)], 3)));
    }
  }
}
