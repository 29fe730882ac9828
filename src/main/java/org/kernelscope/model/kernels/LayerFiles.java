package org.kernelscope.model.kernels;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.numeric.KernelLayout;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.LayerParameters;

/** A stack has a file for each layer: kernels.npy, kernels-layer2.npy, and so on. */
public final class LayerFiles {
  private LayerFiles() {}

  /**
   * Names a layer's file.
   *
   * @param firstName the name or path of the first layer's file
   * @param layer the layer, from 1
   * @return {@code firstName} with the layer's number before its extension
   */
  public static String getName(String firstName, int layer) {
    return layer == 1 ? firstName : firstName.replaceFirst("(\\.\\w+)?$", "-layer" + layer + "$1");
  }

  /**
   * Counts the layers that are stored with a file. Its metadata excludes the files that an earlier,
   * deeper export left.
   *
   * @param firstFile the first layer's file
   * @return at least 1
   */
  public static int countLayers(Path firstFile) {
    int fileCount =
        1
            + (int)
                IntStream.rangeClosed(2, LayerParameters.MAX_LAYERS)
                    .takeWhile(layer -> Files.isRegularFile(getPath(firstFile, layer)))
                    .count();
    return fileCount == 1
        ? 1
        : Math.min(
            fileCount,
            KernelMetadata.read(firstFile).map(KernelMetadata::countLayers).orElse(fileCount));
  }

  static void write(Path firstFile, List<KernelBank> banks) {
    for (int layer = 1; layer <= banks.size(); layer++) {
      KernelBank bank = banks.get(layer - 1);
      ArrayWriter.write(
          getPath(firstFile, layer),
          "kernels",
          bank.toArray(),
          KernelBankReader.getArrayShape(bank.shape()));
    }
  }

  static List<KernelBank> readLaterBanks(Path firstFile, KernelBank firstBank) {
    Settings options =
        Settings.DEFAULTS.with(KernelLayout.PARAMETER, Optional.of(KernelLayout.KERNELSCOPE));
    List<KernelBank> banks = new ArrayList<>(List.of(firstBank));
    int layerCount = countLayers(firstFile);
    for (int layer = 2; layer <= layerCount; layer++) {
      Path file = getPath(firstFile, layer);
      KernelBank bank =
          KernelFile.open(file, ExecutionContext.SEQUENTIAL)
              .selectReading(options, Optional.empty())
              .toBank();
      int inputChannels = 2 * banks.getLast().shape().count();
      if (bank.shape().channels() != inputChannels) {
        throw ReadErrors.createError(
            "%s holds %s, but the layer before it has %d output channels. Move it away to use the earlier layers alone.",
            file, bank.shape(), inputChannels);
      }
      banks.add(bank);
    }
    return banks.subList(1, layerCount);
  }

  private static Path getPath(Path firstFile, int layer) {
    return Path.of(getName(firstFile.toString(), layer));
  }
}
