package org.kernelscope.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.LayerFiles;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.KernelLayout;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformPreset;
import org.kernelscope.transform.stack.LayerParameters;

/** The options of every command that learns kernels. */
final class KernelOptions {
  static final Parameter<Optional<String>> INIT =
      Parameter.ofOptional(
          "init",
          "Starting kernels",
          "A file of kernels to start from (NumPy, MAT, Keras, safetensors or ONNX), which sets their size and count",
          new ParameterType.StringType("a file"));

  static final List<Parameter<?>> ALL =
      Stream.of(
              List.of(TransformPreset.PARAMETER),
              TransformParameters.ALL,
              List.of(INIT, KernelLayout.PARAMETER, KernelLayout.TENSOR),
              LayerParameters.ALL)
          .<Parameter<?>>flatMap(List::stream)
          .toList();

  private KernelOptions() {}

  /**
   * Returns the preset, overridden by the other options. Call it before loading the dataset, so
   * that an invalid option fails fast.
   */
  static Settings parseSettings(CommandContext context) {
    Settings preset = context.get(TransformPreset.PARAMETER).applyTo(Settings.DEFAULTS);
    Settings settings =
        context.getSettings(preset, TransformParameters::applyChange, TransformParameters.ALL);
    Optional<Integer> bankCount = context.get(INIT).map(Path::of).map(LayerFiles::countLayers);
    if (bankCount.isPresent()) {
      settings =
          LayerParameters.withFrozenLayers(
                  settings, settings.get(TransformParameters.FREEZE) ? bankCount.get() : 0)
              .with(LayerParameters.LAYERS, bankCount.get());
    }
    settings = context.getSettings(settings, LayerParameters::applyChange, LayerParameters.ALL);
    for (int layer = 1; layer <= LayerParameters.MAX_LAYERS; layer++) {
      var solver = LayerParameters.forLayer(TransformParameters.SOLVER, layer);
      if (context.isSpecified(solver) && context.get(solver) != settings.get(solver)) {
        throw new InvalidInputException(
            "The minibatch and accelerated solvers take no finite γ. Leave out --%s, or the γ options."
                .formatted(solver.key()));
      }
    }
    if (settings.get(TransformParameters.FREEZE) && !context.isSpecified(INIT)) {
      throw new InvalidInputException("--freeze needs --init, which names the kernels to freeze.");
    }
    return settings;
  }

  /** Refuses an option of a layer that {@code settings} do not have, which would have no effect. */
  static void checkLayerOptions(CommandContext context, Settings settings) {
    for (int layer = LayerParameters.MAX_LAYERS;
        layer > settings.get(LayerParameters.LAYERS);
        layer--) {
      for (Parameter<?> parameter : LayerParameters.listForLayer(layer)) {
        if (context.isSpecified(parameter)) {
          throw new InvalidInputException(
              "--%s needs --layers %d.".formatted(parameter.key(), layer));
        }
      }
    }
  }

  /**
   * Reads the {@code --init} file, whose shape must match {@code --size} and {@code --kernels} if
   * they are given.
   */
  static Optional<InitialKernels> findInitialKernels(CommandContext context, ImageStack images) {
    Optional<InitialKernels> initial =
        context
            .get(INIT)
            .map(file ->
                readKernels(context, Path.of(file), Optional.of(images))
                    .forSettings(parseSettings(context)));
    initial.ifPresent(kernels -> validateShape(context, kernels.bank(), images));
    return initial;
  }

  /** Adds the preset's read-out and the options of {@code scoring} to {@link #parseSettings}. */
  static Settings parseScoringSettings(CommandContext context, List<Parameter<?>> scoring) {
    Settings preset =
        ClassifyParameters.withPreset(Settings.DEFAULTS, context.get(TransformPreset.PARAMETER));
    return context.getSettings(
        parseSettings(context).withValueFrom(ClassifyParameters.READOUT, preset),
        Settings::with,
        scoring);
  }

  /** Reads a file as {@code --kernel-layout} and {@code --tensor} specify, and notes how. */
  static InitialKernels readKernels(
      CommandContext context, Path file, Optional<ImageStack> images) {
    return KernelFileOptions.readFile(context, file, 0, images);
  }

  private static void validateShape(CommandContext context, KernelBank bank, ImageStack images) {
    Settings specified =
        context.getSettings(
            bank.shape().applyTo(parseSettings(context)),
            Settings::with,
            List.of(TransformParameters.SIZE, TransformParameters.KERNELS));
    BankShape requestedShape = BankShape.of(specified, images);
    if (!requestedShape.equals(bank.shape())) {
      throw new InvalidInputException(
          "--init holds %s, but --size and --kernels ask for %s."
              .formatted(bank.shape(), requestedShape));
    }
  }
}
