package org.kernelscope.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.cli.support.CommandContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.FileLister;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.KernelLayout;

/**
 * Reads the kernel files of a command line: that of {@code --init}, and then each {@code --bank}.
 * {@code --kernel-layout} and {@code --tensor} are given once for all of them, or once for each.
 */
final class KernelFileOptions {
  static final Parameter<Optional<String>> BANK =
      Parameter.ofOptional(
          "bank",
          "Imported bank",
          "A kernel file that gets a row of its own, frozen, as FILE or NAME=FILE; may be repeated",
          new ParameterType.StringType("FILE or NAME=FILE"));

  private KernelFileOptions() {}

  static List<NamedBank> readBanks(CommandContext context, ImageStack images) {
    List<String> texts = context.getRawValues(BANK);
    int firstIndex = context.isSpecified(KernelOptions.INIT) ? 1 : 0;
    return IntStream.range(0, texts.size())
        .mapToObj(i -> readBank(context, texts.get(i), firstIndex + i, images))
        .toList();
  }

  /** {@code fileIndex} is the position of {@code file} among the command's kernel files. */
  static InitialKernels readFile(
      CommandContext context, Path file, int fileIndex, Optional<ImageStack> images) {
    int fileCount =
        Math.max(
            1,
            context.getRawValues(BANK).size() + (context.isSpecified(KernelOptions.INIT) ? 1 : 0));
    Settings options = Settings.DEFAULTS;
    for (Parameter<?> parameter : List.of(KernelLayout.PARAMETER, KernelLayout.TENSOR)) {
      List<String> values = context.getRawValues(parameter);
      if (fileCount > 1 && values.size() > 1 && values.size() != fileCount) {
        throw new InvalidInputException(
            "Give --%s once, or once for each of the %d kernel files, with auto where it is not needed."
                .formatted(parameter.key(), fileCount));
      }
      if (!values.isEmpty()) {
        options =
            options.withText(
                parameter, values.size() == fileCount ? values.get(fileIndex) : values.getLast());
      }
    }
    return InitialKernels.read(
        file, options, images, context.getExecutionContext(), context::addNote);
  }

  /** Both the name and the path may contain "=", so the longest existing path is the file. */
  private static NamedBank readBank(
      CommandContext context, String text, int fileIndex, ImageStack images) {
    int separator =
        IntStream.range(-1, text.length())
            .filter(i -> i < 0 || text.charAt(i) == '=')
            .filter(i -> FileLister.findExistingPath(text.substring(i + 1)).isPresent())
            .findFirst()
            .orElse(text.indexOf('='));
    Path file = Path.of(text.substring(separator + 1));
    InitialKernels kernels = readFile(context, file, fileIndex, Optional.of(images));
    return new NamedBank(
        separator < 0 ? FileEntry.of(file).getStem() : text.substring(0, separator), kernels);
  }
}
