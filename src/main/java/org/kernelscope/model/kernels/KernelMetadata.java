package org.kernelscope.model.kernels;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.io.Json;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.LayerParameters;
import tools.jackson.core.JacksonException;

/**
 * The JSON file beside exported kernels.
 *
 * @param scale the divisor of the training images
 * @param settings the run's settings, by option name
 * @param fingerprints the fingerprints of the training images
 */
public record KernelMetadata(
    @JsonProperty("scale") double scale,
    @JsonProperty("settings") Map<String, String> settings,
    @JsonProperty("seen") List<Long> fingerprints) {
  /** Appended to the name of the kernel file. */
  public static final String SUFFIX = ".json";

  /**
   * Reads the metadata beside exported kernels.
   *
   * @param kernelFile the .npy or .mat file of the kernels
   * @return the metadata, or empty if there is no metadata file
   * @throws InvalidInputException if the metadata file is damaged
   */
  public static Optional<KernelMetadata> read(Path kernelFile) {
    Path file = Path.of(kernelFile + SUFFIX);
    try {
      return Files.exists(file)
          ? Optional.of(Json.MAPPER.readValue(file, KernelMetadata.class))
          : Optional.empty();
    } catch (JacksonException e) {
      throw new InvalidInputException(
          file + ", the kernels’ metadata file, is damaged. Export them again, or delete it.", e);
    }
  }

  /**
   * Writes kernels, and this metadata beside them.
   *
   * @param kernelFile a .npy or .mat file
   * @param banks the kernels of each layer, of which the later ones get {@link LayerFiles}
   * @throws InvalidInputException if a file cannot be written
   */
  public void writeWithKernels(Path kernelFile, List<KernelBank> banks) {
    LayerFiles.write(kernelFile, banks);
    AtomicFileWriter.write(
        Path.of(kernelFile + SUFFIX), out -> out.write(Json.MAPPER.writeValueAsBytes(this)));
  }

  int countLayers() {
    return LayerParameters.LAYERS.parse(settings.getOrDefault(LayerParameters.LAYERS.key(), "1"));
  }
}
