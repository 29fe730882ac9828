package org.kernelscope.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.api.Classification;
import org.kernelscope.api.ComparisonReport;
import org.kernelscope.api.ComparisonRequest;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.ResultDirectory;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.evaluation.AccuracyTable;
import org.kernelscope.experiment.evaluation.BaselineComparison;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.experiment.evaluation.PairedDifference;
import org.kernelscope.experiment.evaluation.RepeatedSplit;
import org.kernelscope.figure.classify.AccuracyTables;
import org.kernelscope.figure.export.CsvTableWriter;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.export.LatexTableWriter;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.workspace.WorkspaceFile;

/** {@code kernelscope classify}. */
final class ClassifyCommand implements Command {
  private static final String CSV = "accuracy.csv";
  private static final String LATEX = "accuracy.tex";
  private static final String ALL = "all";

  /** As the features, leaves only the rows of imported banks. */
  private static final String NONE = "none";

  private static final Parameter<Optional<String>> OUT =
      CommandDefinition.createOutputOption(
          "The directory for " + CSV + ", " + LATEX + " and " + WorkspaceFile.DEFAULT_FILE_NAME);
  private static final Parameter<String> FEATURES =
      createListParameter(
          "features",
          "Features",
          "learned, pca, random, raw, gabor, tl, dl and cnn",
          "learned,pca,random,raw");
  private static final Parameter<String> CLASSIFIERS =
      createListParameter("classifier", "Classifier", "nn, svm and ridge", "nn,svm,ridge");
  private static final List<Parameter<?>> COMMAND_PARAMETERS =
      Stream.of(
              List.<Parameter<?>>of(
                  RepeatedSplit.REPEATS, MethodComparison.TUNE, MethodComparison.BY_DEPTH),
              ClassifyParameters.SCORING_PARAMETERS)
          .flatMap(List::stream)
          .toList();

  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition(
            "classify",
            "Compares features and classifiers on test images. Several splits, as in --split 2..8-per-class or --split 0.5,0.7, become the table’s rows.")
        .addDataOperand(true)
        .addGroup(
            "Classify",
            Stream.concat(
                    Stream.of(FEATURES, KernelFileOptions.BANK, CLASSIFIERS),
                    COMMAND_PARAMETERS.stream())
                .toList())
        .addGroup("Kernels", KernelOptions.ALL)
        .addGroup("Dense transform, K-SVD and network", ClassifyParameters.BASELINE_PARAMETERS)
        .addGroup("Data", DataParameters.ALL)
        .addCommonOptions(OUT);
  }

  @Override
  public CommandOutput run(CommandContext context) {
    Settings settings =
        context.getSettings(
            KernelOptions.parseScoringSettings(context, COMMAND_PARAMETERS),
            Settings::with,
            ClassifyParameters.BASELINE_PARAMETERS);
    KernelOptions.checkLayerOptions(context, settings);
    List<FeatureType> features =
        NONE.equals(context.get(FEATURES))
            ? List.of()
            : parseList(context, FEATURES, List.of(FeatureType.values()));
    List<ClassifierType> classifiers =
        parseList(context, CLASSIFIERS, ClassifierType.GENERAL_PURPOSE);
    List<String> splits = context.getRawValues(DataParameters.SPLIT);
    settings =
        settings
            .withText(RepeatedSplit.SPLITS, String.join("; ", splits))
            .with(ClassifyParameters.CLASSIFIER, classifiers.getLast());
    Optional<ResultDirectory> directory =
        context.openResultDirectory(OUT, List.of(CSV, LATEX, WorkspaceFile.DEFAULT_FILE_NAME));
    DataSource data =
        context
            .openData()
            .withOptions(context.getDataSettings().with(DataParameters.SPLIT, Optional.empty()));
    Optional<InitialKernels> initial =
        KernelOptions.findInitialKernels(context, data.dataset().images());
    if (initial.filter(kernels -> kernels.fingerprints().size() == 0).isPresent()) {
      context.printWarning(
          "The training images of the --init kernels are not recorded. Any that are tested here bias the accuracy upwards.");
    }
    var request =
        new ComparisonRequest(
            features,
            classifiers,
            splits,
            settings,
            initial,
            KernelFileOptions.readBanks(context, data.dataset().images()));
    var classification = new Classification(data, context.getExecutionContext());
    ComparisonReport outcome =
        context.runInterruptibly(
            onPartial -> classification.compare(request, context.getProgressListener(), onPartial));
    List<MethodResult> results =
        outcome.record().results().stream().filter(result -> !result.repeats().isEmpty()).toList();
    outcome.comparison().listWarnings().forEach(context::addNote);

    CommandOutput report = createReport(outcome.comparison(), results);
    String protocol = outcome.record().protocol();
    directory.ifPresent(output ->
        output.write(
            outcome.toWorkspace(),
            List.of(),
            path -> {
              AtomicFileWriter.write(
                  path.resolve(CSV),
                  out ->
                      CsvTableWriter.write(
                          AccuracyTables.createFullPrecisionTable(results, protocol),
                          FigureMetadata.EMPTY,
                          out));
              AtomicFileWriter.write(
                  path.resolve(LATEX),
                  out ->
                      LatexTableWriter.write(
                          AccuracyTables.createPublicationTable(
                              AccuracyTable.of(results), protocol),
                          FigureMetadata.EMPTY,
                          out));
            }));
    return report;
  }

  private static Parameter<String> createListParameter(
      String key, String name, String choices, String defaultValue) {
    return new Parameter<>(
        key,
        "",
        name,
        "A comma list of " + choices + ", or " + ALL,
        new ParameterType.StringType("a comma list"),
        defaultValue);
  }

  private static <E extends Enum<E>> List<E> parseList(
      CommandContext context, Parameter<String> list, List<E> options) {
    var element =
        new Parameter<>(
            list.key(),
            "",
            "--" + list.key(),
            "",
            new ParameterType.EnumType<>(options),
            options.getFirst());
    String text =
        context.isSpecified(list)
            ? String.join(",", context.getRawValues(list))
            : list.defaultValue();
    return Arrays.stream(text.strip().split("[,\\s]+", -1))
        .flatMap(
            name -> ALL.equalsIgnoreCase(name) ? options.stream() : Stream.of(element.parse(name)))
        .distinct()
        .toList();
  }

  private static CommandOutput createReport(
      MethodComparison comparison, List<MethodResult> results) {
    Dataset dataset = comparison.dataset();
    AccuracyTable table = AccuracyTable.of(results);
    var report =
        new CommandOutput()
            .putJson("results", results.stream().map(ClassifyCommand::toJson).toList())
            .putJson(
                "comparisons",
                BaselineComparison.listAll(results).stream().map(ClassifyCommand::toJson).toList())
            .putJson("readout", comparison.settings().toText(ClassifyParameters.READOUT))
            .putJson("layers", comparison.settings().get(LayerParameters.LAYERS))
            .putJson("augmented", comparison.settings().get(ClassifyParameters.AUGMENT))
            .putJson("remarks", comparison.listWarnings())
            .addField(
                "Data",
                dataset.images()
                    + " in "
                    + dataset.labels().orElseThrow().classes().size()
                    + " classes")
            .addField(
                "Splits",
                comparison.series().stream()
                    .map(element -> element.name() + " × " + element.splits().size())
                    .collect(Collectors.joining(", ")))
            .addField("Protocol", comparison.describeProtocol())
            .addTable(table.toText())
            .addParagraph(
                String.join(System.lineSeparator(), table.notes())
                    + System.lineSeparator()
                    + "Times are for one split, fitting included.");
    List<MethodResult> stacks =
        results.stream().filter(result -> !result.computeDepthMeans().isEmpty()).toList();
    if (!stacks.isEmpty()) {
      report.addTable(createDepthTable(stacks));
    }
    if (comparison.settings().get(MethodComparison.TUNE)) {
      report.addTable(
          Stream.concat(
                  Stream.of(List.of("Split", "Method", "Tuned, on the first repeat, to")),
                  results.stream().map(ClassifyCommand::formatTunedRow))
              .toList());
    }

    return report;
  }

  private static List<List<String>> createDepthTable(List<MethodResult> stacks) {
    List<String> header = new ArrayList<>(List.of("Split", "Accuracy by depth"));
    for (int depth = 1; depth <= stacks.getFirst().computeDepthMeans().size(); depth++) {
      header.add(NumberFormats.formatCount(depth, "layer"));
    }
    List<List<String>> rows = new ArrayList<>(List.of(header));
    for (MethodResult result : stacks) {
      rows.add(
          Stream.concat(
                  Stream.of(
                      result.split(), result.featureSet().key() + " " + result.classifier().key()),
                  result.computeDepthMeans().stream().map(MethodResult::formatPercent))
              .toList());
    }
    return rows;
  }

  private static List<String> formatTunedRow(MethodResult result) {

    return List.of(
        result.split(),
        result.featureSet().key() + " " + result.classifier().key(),
        result.describeTuning());
  }

  private static Map<String, Object> toJson(BaselineComparison comparison) {
    PairedDifference difference = comparison.difference();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("split", comparison.baseline().split());
    json.put("baseline", comparison.baseline().featureSet().key());
    json.put("classifier", comparison.classifier().key());
    json.put("difference", difference.difference());
    json.put("ci_low", difference.low());
    json.put("ci_high", difference.high());
    json.put("wins", difference.wins());
    json.put("losses", difference.losses());
    json.put("ties", difference.ties());
    json.put("unit", difference.unit().name().toLowerCase(Locale.ROOT));
    return json;
  }

  private static Map<String, Object> toJson(MethodResult result) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("split", result.split());
    json.put("features", result.featureSet().key());
    json.put("classifier", result.classifier().key());
    json.put("mean", result.mean());
    json.put("sd", result.standardDeviation());
    json.put("accuracies", result.accuracies());
    if (!result.computeDepthMeans().isEmpty()) {
      json.put("by_depth", result.computeDepthMeans());
    }
    json.put("balanced", result.balanced());
    result.findMajorityRate().ifPresent(rate -> json.put("majority", rate));
    json.put("seconds", NumberFormats.round(result.seconds(), 3));
    json.put("tuned", result.repeats().stream().map(MethodResult.Repeat::tuned).toList());
    return json;
  }
}
