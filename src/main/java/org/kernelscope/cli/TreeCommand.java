package org.kernelscope.cli;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.ResultDirectory;
import org.kernelscope.api.TreeFitting;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.design.SharingPoint;
import org.kernelscope.tree.learn.FlopCounts;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.workspace.WorkspaceFile;

/** {@code kernelscope tree}. */
final class TreeCommand implements Command {
  private static final Parameter<Optional<String>> OUT =
      CommandDefinition.createOutputOption(
          "The directory for tree.json, atoms.npy, targets.npy, cost.csv and "
              + WorkspaceFile.DEFAULT_FILE_NAME);

  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition(
            "tree",
            "Learns a convolutional tree: of target atoms, or with DATA a sparse dictionary.")
        .addDataOperand(false)
        .addGroup("Tree", TreeParameters.ALL)
        .addGroup("Data", DataParameters.ALL)
        .addCommonOptions(OUT);
  }

  @Override
  public CommandOutput run(CommandContext context) {
    Settings settings = parseSettings(context);
    ResultDirectory directory =
        context.requireResultDirectory(OUT, TreeFitting.listFileNames(settings));
    Optional<DataSource> data = context.getOperand().map(_ -> context.openData());
    data.flatMap(DataSource::findLeakageWarning).ifPresent(context::addNote);

    long startNanos = System.nanoTime();
    var fitting = new TreeFitting(settings, data, Optional.empty());
    TreeRunResult result =
        context.runInterruptibly(onPartial ->
            fitting.fit(
                context.getExecutionContext(),
                onPartial.andThen(partial ->
                    context.getProgressListener().report(partial.snapshot().formatStatus(), -1))));
    double seconds = (System.nanoTime() - startNanos) / 1e9;

    TreeFitting.save(result, reconstructImages(fitting, result, context), directory);
    result.snapshot().findWarning().ifPresent(context::addNote);
    return createOutput(result.snapshot(), seconds);
  }

  /** An interruption omits the reconstruction, and does not discard the fitted tree. */
  private static Optional<ImageStack> reconstructImages(
      TreeFitting fitting, TreeRunResult result, CommandContext context) {
    return context.isInterrupted()
        ? Optional.empty()
        : context.runInterruptibly(onPartial -> {
          onPartial.accept(Optional.empty());
          fitting
              .data()
              .ifPresent(
                  _ -> context.getProgressListener().report("Reconstructing whole images", -1));
          return fitting.reconstructImages(result, context.getExecutionContext());
        });
  }

  private static Settings parseSettings(CommandContext context) {
    Settings settings = context.getSettings(Settings.DEFAULTS, Settings::with, TreeParameters.ALL);
    if (context.getOperand().isPresent()) {
      if (context.isSpecified(TreeParameters.TARGET) && !TreeParameters.isDictionary(settings)) {
        throw new InvalidInputException(
            "Give either DATA, to learn a dictionary, or --target, to fit known atoms.");
      }
      settings = settings.with(TreeParameters.TARGET, TreeParameters.DATASET);
    }
    for (Parameter<?> parameter : TreeParameters.ALL) {
      if (context.isSpecified(parameter) && !TreeParameters.isApplicable(parameter, settings)) {
        context.printWarning(
            "--" + parameter.key() + " has no effect with this tree, target and fit.");
      }
    }
    return settings;
  }

  private static CommandOutput createOutput(TreeSnapshot snapshot, double seconds) {
    TreeSnapshot.IterationStats last = snapshot.lastStats().orElseThrow();
    ConvolutionalTree tree = snapshot.tree();
    FlopCounts flopCounts = FlopCounts.of(snapshot);
    var output =
        new CommandOutput()
            .putJson("iterations", snapshot.iterationCount())
            .putJson("cost", last.cost())
            .putJson("snr_mean", last.snrMean())
            .putJson("snr_min", last.snrMin())
            .putJson("seconds", seconds)
            .putJson("converged", snapshot.stopReason() == StopReason.CONVERGED)
            .putJson("edges", tree.edgeCount())
            .putJson("leaves", tree.leaves().size())
            .putJson("taps", tree.tapCount())
            .putJson("gain", tree.gain())
            .putJson("operations", flopCounts)
            .putJson("remarks", snapshot.findWarning().stream().toList())
            .addField("Task", snapshot.describeProblem())
            .addField(
                "Tree",
                NumberFormats.formatCount(tree.edgeCount(), "edge")
                    + ", "
                    + NumberFormats.formatCount(tree.tapCount(), "tap"))
            .addField(
                "Run",
                snapshot.formatStatus() + " in " + NumberFormats.formatRounded(seconds, 2) + " s")
            .addField("Cost", NumberFormats.formatRounded(last.cost(), 4) + " of the energy");
    if (snapshot.problem().isDictionary()) {
      output
          .putJson("codes_per_pixel", snapshot.codesPerPixel())
          .putJson("scale", snapshot.config().scales().getFirst())
          .addField(
              "Reconstruction",
              "%s dB from %s codes per pixel"
                  .formatted(
                      NumberFormats.formatRounded(last.snrMean(), 3),
                      NumberFormats.formatRounded(snapshot.codesPerPixel(), 2)));
    } else {
      output.addField(
          "Atom SNR",
          "mean %s dB, worst %s dB"
              .formatted(
                  NumberFormats.formatRounded(last.snrMean(), 3),
                  NumberFormats.formatRounded(last.snrMin(), 3)));
    }
    if (tree.gain() > 1) {
      output.addField("Gain", NumberFormats.formatRounded(tree.gain(), 4));
    }
    output.addField(
        "Operations",
        NumberFormats.formatInteger(flopCounts.tree())
            + " per pixel: "
            + String.join(", ", flopCounts.formatComparisons()));

    if (!snapshot.config().sharingCurve().isEmpty()) {
      addSharingCurve(snapshot, output);
    }
    return output;
  }

  private static void addSharingCurve(TreeSnapshot snapshot, CommandOutput output) {
    List<SharingPoint> curve = snapshot.config().sharingCurve();
    Stream<List<String>> rows =
        curve.stream()
            .map(point ->
                List.of(
                    NumberFormats.formatExact(point.sharing()),
                    NumberFormats.formatInteger(point.operations()),
                    NumberFormats.formatRounded(point.snrMean(), 3),
                    NumberFormats.formatRounded(point.snrMin(), 3)));
    output
        .putJson("sharing", snapshot.settings().get(TreeParameters.SHARING).orElseThrow())
        .putJson("sharing_curve", curve)
        .addField("Sharing", snapshot.settings().toText(TreeParameters.SHARING))
        .addTable(
            Stream.concat(
                    Stream.of(
                        List.of(
                            "Sharing of trial fit",
                            "Operations per pixel",
                            "Mean SNR, dB",
                            "Worst SNR, dB")),
                    rows)
                .toList());
  }
}
