package org.kernelscope.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.api.figures.DatasetUnavailableException;
import org.kernelscope.api.figures.DrawnView;
import org.kernelscope.api.figures.FigureService;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.SavedFigure;

/** {@code kernelscope figure}. */
final class FigureCommand implements Command {
  private static final Parameter<Optional<String>> OUT =
      CommandDefinition.createOutputOption(
          "A file, whose extension picks the format, or a directory for every figure kept in the workspace");
  private static final Parameter<Boolean> KEEP =
      Parameter.ofFlag(
          "keep",
          "Keep in the workspace",
          "Saves the figure and its results in the workspace, under the file’s name");
  private static final Parameter<Optional<String>> DATA =
      Parameter.ofOptional(
          "data",
          "Data",
          "Where the runs’ data is, if it has moved",
          new ParameterType.StringType("a path"));
  private static final Parameter<Optional<ExportFormat>> FORMAT =
      Parameter.ofOptional(
          "format",
          "Format",
          "For a directory; as each figure was kept, or PDF, unless set",
          ParameterType.EnumType.of(ExportFormat.class));

  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition(
            "figure", "Draws a workspace’s figures as PDF, SVG, PNG, GIF, CSV or LaTeX.")
        .addOperand("WORKSPACE", "A .kscope file, or a result directory that contains one.", true)
        .addGroup(
            "Figure",
            Stream.concat(
                    Stream.of(
                        FigureOptions.VIEW,
                        FigureOptions.RUNS,
                        FigureOptions.PANEL,
                        KEEP,
                        DATA,
                        FORMAT),
                    FigureSpec.OPTIONS.stream())
                .toList())
        .addGroup(
            "Style",
            Stream.concat(Stream.of(FigureOptions.PAPER), FigureStyleParameters.ALL.stream())
                .toList())
        .addCommonOptions(OUT);
  }

  @Override
  public CommandOutput run(CommandContext context) {
    String outputArgument =
        context
            .get(OUT)
            .orElseThrow(() -> new InvalidInputException("Name a file or a directory with --out."));
    Path outputPath = Path.of(outputArgument);
    Optional<ExportFormat> fileFormat =
        Files.isDirectory(outputPath) || outputArgument.endsWith("/")
            ? Optional.empty()
            : resolveFileFormat(outputPath, context);
    var options = new FigureOptions(context);
    Path workspacePath = Path.of(context.getOperand().orElseThrow());
    FigureService service =
        FigureService.open(
            workspacePath,
            context.get(DATA),
            context.getExecutionContext(),
            context::printWarning,
            context.getProgressListener());
    List<SavedFigure> figures =
        options
            .parseViews()
            .map(List::of)
            .orElseGet(() ->
                fileFormat.isPresent()
                    ? List.of(service.findFigure(outputPath))
                    : service.listFigures())
            .stream()
            .map(figure ->
                options.applyTo(
                    figure, fileFormat.or(() -> context.get(FORMAT)).orElse(figure.format())))
            .distinct()
            .toList();
    Map<Path, SavedFigure> figuresByFile = new LinkedHashMap<>();
    for (SavedFigure figure : figures) {
      Path file = fileFormat.isPresent() ? outputPath : outputPath.resolve(figure.getFileName());
      if (figuresByFile.put(context.checkOutputFile(file), figure) != null) {
        throw new InvalidInputException(
            "Two kept figures differ only in their extensions, so they cannot share one --format.");
      }
    }
    Map<Path, String> failures = new HashMap<>();
    figuresByFile.forEach((file, figure) -> {
      try {
        writeFigure(service, figure, file, workspacePath, context);
      } catch (InvalidInputException e) {
        // One figure that fails does not stop the others.
        failures.put(
            file,
            e.getMessage()
                + (e instanceof DatasetUnavailableException
                    ? " Say where it is with --data."
                    : ""));
      }
    });
    if (!failures.isEmpty()) {
      throw new InvalidInputException(
          figuresByFile.keySet().stream()
              .map(file ->
                  failures.containsKey(file)
                      ? file + " was not written. " + failures.get(file)
                      : "Wrote " + file + ".")
              .collect(Collectors.joining(System.lineSeparator())));
    }
    var output =
        new CommandOutput()
            .putJson("files", figuresByFile.keySet().stream().map(Path::toString).toList());
    figuresByFile.forEach((file, figure) ->
        output.addField(
            figure.views().size() > 1
                ? DrawnView.COMPOSITE_NAME
                : figure.spec().kind().getDisplayName(),
            file.toString()));
    return output;
  }

  /** Returns empty for a name without an extension, which denotes a directory. */
  private static Optional<ExportFormat> resolveFileFormat(Path outputPath, CommandContext context) {
    Optional<ExportFormat> format = ExportFormat.of(outputPath);
    if (format.isEmpty() && outputPath.toString().matches(".*\\.[a-zA-Z]{2,4}")) {
      throw new InvalidInputException(
          outputPath
              + " names no format of figures. Use .pdf, .svg, .png, .gif, .csv or .tex, or end a directory’s name with a slash.");
    }
    if (format.isPresent() && context.isSpecified(FORMAT) && !format.equals(context.get(FORMAT))) {
      throw new InvalidInputException(
          "--format does not match the extension of " + outputPath + ".");
    }
    return format;
  }

  private static void writeFigure(
      FigureService service,
      SavedFigure figure,
      Path file,
      Path workspacePath,
      CommandContext context) {
    SavedFigure drawn =
        context.get(KEEP)
            ? new SavedFigure(
                SavedFigure.getBaseName(file),
                figure.format(),
                figure.views().stream()
                    .map(view -> view.withSpec(service.embedResults(view.spec())))
                    .toList(),
                figure.style())
            : figure;
    service.export(drawn, file).forEach(warning -> context.printWarning(file + ": " + warning));
    if (context.get(KEEP)) {
      FigureService.keepFigure(drawn, workspacePath);
    }
  }
}
