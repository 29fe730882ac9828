package org.kernelscope.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.analysis.AnalyzedStack;
import org.kernelscope.api.analysis.BankAnalysis;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.experiment.inspection.ImportanceReport;
import org.kernelscope.experiment.inspection.ResponseSurvey;
import org.kernelscope.figure.export.CsvTableWriter;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.inspection.ImportanceFigure;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.numeric.KernelLayout;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.KernelId;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.workspace.WorkspaceFile;

/** {@code kernelscope analyze}. */
final class AnalyzeCommand implements Command {
  private static final Parameter<Optional<String>> OUT =
      CommandDefinition.createOutputOption(
          "The directory for " + String.join(", ", AnalysisTables.FILE_NAMES));
  private static final Parameter<Optional<Integer>> RUN =
      Parameter.ofOptional(
          "run",
          "Run",
          "A workspace’s run; its current one unless set",
          new ParameterType.IntegerType(1, Integer.MAX_VALUE));
  private static final Parameter<Boolean> IMPORTANCE =
      new Parameter<>(
          "importance",
          "",
          "Importance",
          "With labelled data, validates without each kernel",
          new ParameterType.BooleanType(),
          true);
  private static final Parameter<Optional<Integer>> KEEP =
      Parameter.ofOptional(
          "keep",
          "Kernels to keep",
          "Scores the layer’s most important kernels alone, and lists the others for --disable-kernels",
          new ParameterType.IntegerType(1, Integer.MAX_VALUE));

  /** The parameters that change the features of given kernels. */
  private static final List<Parameter<?>> LAYER_PARAMETERS =
      IntStream.rangeClosed(1, LayerParameters.MAX_LAYERS)
          .boxed()
          .flatMap(layer ->
              Stream.of(
                      TransformParameters.BETA,
                      TransformParameters.PADDING,
                      LayerParameters.CONTRAST)
                  .<Parameter<?>>map(parameter -> LayerParameters.forLayer(parameter, layer)))
          .toList();

  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition(
            "analyze",
            "Describes a bank: each kernel’s nearest kernel and spectrum and, on training data, its responses and importance.")
        .addOperand("KERNELS", "A model, a workspace or a kernel file.", true)
        .addDataOperand(false)
        .addGroup(
            "Analysis",
            List.of(
                FigureSpec.LAYER,
                IMPORTANCE,
                KEEP,
                RUN,
                KernelLayout.PARAMETER,
                KernelLayout.TENSOR))
        .addGroup("Layers, if not as KERNELS records them", LAYER_PARAMETERS)
        .addGroup("Classify, if not as KERNELS records it", ValidationScore.PARAMETERS)
        .addGroup("Data", DataParameters.ALL)
        .addCommonOptions(OUT);
  }

  @Override
  public CommandOutput run(CommandContext context) {
    Optional<String> directory = context.get(OUT);
    directory.ifPresent(path ->
        AnalysisTables.FILE_NAMES.forEach(name -> context.checkOutputFile(Path.of(path, name))));
    BankAnalysis analysis = openAnalysis(context);
    BankShape shape = analysis.getShape();
    var output =
        new CommandOutput()
            .putJson("layer", analysis.layer())
            .putJson("layers", analysis.inspection().getDepth())
            .putJson("kernel_count", shape.count())
            .putJson("height", shape.size().height())
            .putJson("width", shape.size().width())
            .putJson("channels", shape.channels())
            .addField("Kernels", shape.toString())
            .addField("Layer", analysis.layer() + " of " + analysis.inspection().getDepth());
    Optional<ResponseSurvey> survey = context.getOperand(1).map(_ -> analysis.surveyResponses());
    survey.ifPresent(responses -> addSurvey(responses, analysis.measurePsnr(), output));
    Optional<ImportanceReport> importance = measureImportance(context, analysis);
    var tables =
        new AnalysisTables(analysis.listKernels(survey, importance), analysis.getSimilarity());
    output
        .putJson("kernels", tables.toJson())
        .putJson("similarity_matrix", tables.listSimilarityRows())
        .addTable(tables.formatRows());
    importance.ifPresent(report -> addImportance(report, output));
    directory.ifPresent(path -> {
      tables
          .toCsvTables()
          .forEach((name, table) ->
              AtomicFileWriter.write(
                  Path.of(path, name),
                  out -> CsvTableWriter.write(table, FigureMetadata.EMPTY, out)));
      output.addField("Written to", path);
    });
    return output;
  }

  private static BankAnalysis openAnalysis(CommandContext context) {
    Path file = Path.of(context.getOperand().orElseThrow());
    Optional<AnalyzedStack> saved = readSavedStack(context, file);
    Settings dataOptions =
        context.getSettings(
            saved.map(AnalyzedStack::dataOptions).orElse(Settings.DEFAULTS),
            Settings::with,
            DataParameters.ALL);
    Optional<DataSource> data =
        context.getOperand(1).map(source -> context.openData(source, dataOptions));
    AnalyzedStack stack =
        saved.orElseGet(() ->
            AnalyzedStack.ofKernelFile(
                KernelOptions.readKernels(
                    context, file, data.map(source -> source.dataset().images())),
                file));
    Settings settings = context.getSettings(stack.settings(), Settings::with, LAYER_PARAMETERS);
    return BankAnalysis.of(
        stack.kernels(),
        context.getSettings(settings, Settings::with, ValidationScore.PARAMETERS),
        data,
        context.get(FigureSpec.LAYER),
        context.getExecutionContext(),
        context::addNote);
  }

  private static Optional<AnalyzedStack> readSavedStack(CommandContext context, Path file) {
    if (WorkspaceFile.hasExtension(file.toString())) {
      return Optional.of(AnalyzedStack.readWorkspace(file, context.get(RUN), context::addNote));
    }
    if (context.isSpecified(RUN)) {
      throw new InvalidInputException("--run needs a workspace, and " + file + " is not one.");
    }
    return Optional.of(file)
        .filter(_ -> ModelFile.hasExtension(file.toString()))
        .map(AnalyzedStack::readModel);
  }

  private static Optional<ImportanceReport> measureImportance(
      CommandContext context, BankAnalysis analysis) {
    boolean isRequired = context.isSpecified(KEEP);
    if (context.getOperand(1).isEmpty() && isRequired) {
      throw new InvalidInputException("--keep needs labelled DATA.");
    }
    if (context.getOperand(1).isEmpty() || !(isRequired || context.get(IMPORTANCE))) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          analysis.measureImportance(context.get(KEEP), context.getProgressListener()));
    } catch (InvalidInputException e) {
      if (isRequired) {
        throw e;
      }
      context.addNote("Importance was not measured. " + e.getMessage());
      return Optional.empty();
    }
  }

  private static void addSurvey(ResponseSurvey survey, double psnr, CommandOutput output) {
    double beta = survey.getLayer().toConvolution().beta();
    output
        .putJson("images", survey.getSample().indices().size())
        .putJson("beta", beta)
        .putJson("psnr", Optional.of(psnr).filter(Double::isFinite))
        .addField("Data", survey.getSample().describe())
        .addField(
            "Reconstruction",
            String.format(Locale.ROOT, "median PSNR %.1f dB at β = %s", psnr, beta));
  }

  private static void addImportance(ImportanceReport report, CommandOutput output) {
    output
        .putJson("validation", report.wholeScore().accuracy())
        .putJson("validation_images", report.wholeScore().predictions().size())
        .putJson("ranking", report.ranking().stream().map(KernelId::index).toList())
        .addParagraph(ImportanceFigure.describeScores(report));
    if (!report.mask().isEmpty()) {
      output
          .putJson("disable_kernels", report.mask().toString())
          .putJson("pruned_validation", report.maskedScore().accuracy())
          .putJson("nested_validation", report.nestedScore().map(ClassificationResult::accuracy))
          .addField("To prune", "--disable-kernels " + report.mask());
    }
  }
}
