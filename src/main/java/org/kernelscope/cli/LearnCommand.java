package org.kernelscope.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.KernelLearning;
import org.kernelscope.api.ResultDirectory;
import org.kernelscope.cli.support.Command;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.cli.support.CommandDefinition;
import org.kernelscope.cli.support.CommandOutput;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.KernelBankReader;
import org.kernelscope.model.kernels.LayerFiles;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.StackSnapshot;

/** {@code kernelscope learn}. */
final class LearnCommand implements Command {

  private static final Parameter<Optional<String>> OUT =
      CommandDefinition.createOutputOption(
          "The directory for "
              + String.join(", ", KernelLearning.FILE_NAMES)
              + ", and a later layer’s kernels and costs");

  @Override
  public CommandDefinition getDefinition() {
    return new CommandDefinition(
            "learn", "Learns a bank of kernels, or a stack of them, from a dataset.")
        .addDataOperand(true)
        .addGroup("Kernels", KernelOptions.ALL)
        .addGroup("Data", DataParameters.ALL)
        .addCommonOptions(OUT);
  }

  @Override
  public CommandOutput run(CommandContext context) {
    Settings settings = KernelOptions.parseSettings(context);
    KernelOptions.checkLayerOptions(context, settings);
    ResultDirectory directory =
        context.requireResultDirectory(
            OUT, KernelLearning.listFileNames(settings.get(LayerParameters.LAYERS)));

    DataSource data = context.openData();
    data.findLeakageWarning().ifPresent(context::addNote);
    Optional<InitialKernels> initialKernels =
        KernelOptions.findInitialKernels(context, data.dataset().images());
    ExecutionContext execution = context.getExecutionContext();
    var learning = KernelLearning.of(data, execution);

    initialKernels
        .flatMap(
            initial -> initial.describeScaling(learning.getTrainingData().preparedImages().scale()))
        .ifPresent(context::addNote);

    long startNanos = System.nanoTime();
    TransformRunResult result =
        context.runInterruptibly(onPartial ->
            learning.learn(
                settings,
                initialKernels,
                execution,
                onPartial.andThen(partial ->
                    context.getProgressListener().report(partial.stack().formatStatus(), -1))));
    double seconds = (System.nanoTime() - startNanos) / 1e9;

    learning.save(result, directory);
    return createOutput(
        context, new TransformRun(learning.getTrainingData(), result.stack()), seconds);
  }

  /** The top-level keys describe the first layer, and {@code layers} describes each. */
  private static CommandOutput createOutput(
      CommandContext context, TransformRun run, double seconds) {
    StackSnapshot stack = run.stack();
    TransformSnapshot first = run.snapshot();
    ImageStack images = run.training().preparedImages().images();
    double scale = run.training().preparedImages().scale();
    List<Integer> layers = IntStream.rangeClosed(1, stack.depth()).boxed().toList();
    List<String> warnings = layers.stream().flatMap(layer -> streamWarnings(stack, layer)).toList();
    warnings.forEach(context::addNote);

    var output = new CommandOutput();
    describeLayer(first).forEach(output::putJson);
    output
        .putJson("scale", scale)
        .putJson("seconds", seconds)
        .putJson("images", images.count())
        .putJson("remarks", warnings)
        .putJson("layers", layers.stream().map(layer -> describeLayerFile(stack, layer)).toList())
        .addField("Data", images.toString());
    String status = stack.formatStatus() + " in " + NumberFormats.formatRounded(seconds, 2) + " s";
    if (stack.depth() == 1) {
      output
          .addField("Kernels", first.bank().shape().toString())
          .addField("Run", status)
          .addField("Cost", formatCost(first) + " per pixel")
          .addField("Features", NumberFormats.formatPercent(first.sparsity()) + " zero");
    } else {
      output.addField("Run", status).addTable(formatLayers(stack));
    }
    return output.addField("Scale", NumberFormats.formatRounded(scale, 6));
  }

  private static Map<String, Object> describeLayer(TransformSnapshot layer) {
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("iterations", layer.iterationCount());
    values.put("converged", layer.stopReason() == StopReason.CONVERGED);
    values.put("cost", layer.cost().orElseThrow().total());
    values.put("terms", layer.cost().orElseThrow().toMap());
    values.put("sparsity", layer.sparsity());
    return values;
  }

  private static Map<String, Object> describeLayerFile(StackSnapshot stack, int layer) {
    Map<String, Object> values = describeLayer(stack.getLayer(layer));
    values.put("file", LayerFiles.getName(KernelLearning.FILE_NAMES.getFirst(), layer));
    values.put("shape", KernelBankReader.getArrayShape(stack.getLayer(layer).bank().shape()));
    return values;
  }

  private static List<List<String>> formatLayers(StackSnapshot stack) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Layer", "Kernels", "Cost", "Features", "Run"));
    for (TransformSnapshot layer : stack.layers()) {
      rows.add(
          List.of(
              Integer.toString(rows.size()),
              layer.bank().shape().toString(),
              formatCost(layer),
              NumberFormats.formatPercent(layer.sparsity()) + " zero",
              layer.formatStatus()));
    }
    return rows;
  }

  private static String formatCost(TransformSnapshot layer) {
    return NumberFormats.formatRounded(layer.cost().orElseThrow().total(), 6);
  }

  private static Stream<String> streamWarnings(StackSnapshot stack, int layer) {
    TransformSnapshot state = stack.getLayer(layer);
    return Stream.of(state.findZeroFeaturesWarning(), state.findUnusedKernelsWarning())
        .flatMap(Optional::stream)
        .map(warning -> stack.depth() == 1 ? warning : "Layer " + layer + ": " + warning);
  }
}
