package org.kernelscope.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.kernelscope.api.DataSource;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.Labels;
import org.kernelscope.data.NpzDatasetWriter;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.split.DatasetSummary;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.numeric.ImageStack;

/** {@code kernelscope inspect}. */
final class InspectCommand implements Command {
  private static final int MAX_TABLE_ROWS = 60;
  private static final Parameter<Optional<String>> OUT =
      CommandDefinition.createOutputOption(
          "An .npz file for the images as they were read, with their labels and split");

  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition("inspect", "Reports what a dataset holds, and how it was read.")
        .addDataOperand(true)
        .addGroup("Data", DataParameters.ALL)
        .addCommonOptions(OUT);
  }

  @Override
  public CommandOutput run(CommandContext call) {
    Optional<Path> out = call.get(OUT).map(file -> call.checkOutputFile(Path.of(file)));
    Dataset dataset =
        DataSource.open(
                call.getOperand().orElseThrow(),
                call.getDataSettings(),
                call.getExecutionContext(),
                call.getProgressListener())
            .dataset();
    Optional<TrainTestSplit> requestedSplit =
        SplitResolver.findRequestedSplit(dataset, call.getDataSettings());
    Optional<TrainTestSplit> split =
        requestedSplit.or(() -> SplitResolver.findPublishedSplit(dataset));
    ImageStack images = dataset.images();
    List<String> classes = dataset.labels().map(Labels::classes).orElse(List.of());
    int[] counts = dataset.labels().map(Labels::counts).orElse(new int[0]);
    var report =
        new CommandOutput()
            .putJson("images", images.count())
            .putJson("height", images.height())
            .putJson("width", images.width())
            .putJson("channels", images.channels())
            .putJson("classes", classes)
            .putJson("counts", counts)
            .putJson("groups", dataset.groups().map(groups -> groups.classes().size()).orElse(0))
            .putJson("duplicates", dataset.countDuplicates())
            .putJson("notes", dataset.notes())
            .putJson("roles", dataset.roles())
            .putJson("skipped", dataset.skipped());
    split.ifPresent(trainTest ->
        report
            .putJson("training", trainTest.training().length)
            .putJson("test", trainTest.test().length));
    DatasetSummary.of(dataset, split)
        .forEach(field -> report.addField(field.name(), field.value()));
    if (!dataset.notes().isEmpty()) {
      report.addParagraph(
          dataset.notes().stream()
              .map(note -> note + ".")
              .collect(Collectors.joining(System.lineSeparator())));
    }
    addTable(
        report,
        List.of("Class", "Images"),
        IntStream.range(0, counts.length)
            .mapToObj(i -> List.of(classes.get(i), NumberFormats.formatInteger(counts[i])))
            .toList());
    addTable(
        report,
        List.of("Skipped", "Reason"),
        dataset.skipped().stream().map(file -> List.of(file.file(), file.reason())).toList());
    out.ifPresent(file -> {
      IntFunction<DataPartition> partitions =
          image ->
              requestedSplit
                  .map(requested ->
                      requested.isTest(image) ? DataPartition.TEST : DataPartition.TRAINING)
                  .orElse(dataset.getPartition(image));
      if (requestedSplit
          .filter(
              requested -> requested.training().length + requested.test().length < dataset.count())
          .isPresent()) {
        throw new InvalidInputException(
            "The split leaves some images in neither set, which --out cannot save. Leave out --split, and give it when opening "
                + file
                + ".");
      }
      AtomicFileWriter.write(
          file,
          stream ->
              NpzDatasetWriter.write(
                  stream, dataset, partitions, NpyCodec.DataType.FLOAT32, Deflater.NO_COMPRESSION));
      report.addField("Written to", file.toString());
    });
    return report;
  }

  private static void addTable(CommandOutput report, List<String> header, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      report.addTable(
          Stream.concat(Stream.of(header), rows.stream().limit(MAX_TABLE_ROWS)).toList());
    }
    if (rows.size() > MAX_TABLE_ROWS) {
      report.addParagraph(
          "And "
              + NumberFormats.formatInteger(rows.size() - (long) MAX_TABLE_ROWS)
              + " more, which --json lists.");
    }
  }
}
