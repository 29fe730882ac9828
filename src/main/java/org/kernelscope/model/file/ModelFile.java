package org.kernelscope.model.file;

import static org.kernelscope.data.source.ReadErrors.createError;
import static org.kernelscope.model.file.ModelArchive.require;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.io.Json;
import org.kernelscope.core.io.ZipEntries;
import org.kernelscope.data.preprocess.Preprocessing;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.transform.stack.LayerStack;
import org.kernelscope.transform.stack.StackLayer;
import tools.jackson.databind.JsonNode;

/** The {@code .ksmodel} file: a zip of {@code model.json} and NumPy arrays. It holds no code. */
public final class ModelFile {
  public static final String EXTENSION = ".ksmodel";
  public static final String DEFAULT_FILE_NAME = "model" + EXTENSION;

  /**
   * Raised whenever an older release would misread a new file. Every older format stays readable.
   */
  static final int FORMAT = 1;

  private static final String MANIFEST = "model.json";

  private ModelFile() {}

  /**
   * Tests a file's name.
   *
   * @param file any path
   * @return whether it ends in {@link #EXTENSION}
   */
  public static boolean hasExtension(String file) {
    return file.toLowerCase(Locale.ROOT).endsWith(EXTENSION);
  }

  /**
   * Writes a model. The same model always gives the same bytes.
   *
   * @param model the model
   * @param file the destination, which is replaced atomically
   * @throws InvalidInputException if the file cannot be written
   */
  public static void write(TrainedModel model, Path file) {
    AtomicFileWriter.write(
        file,
        out -> {
          try (var zip = new ZipOutputStream(out)) {
            ZipEntries.start(zip, MANIFEST)
                .write(Json.MAPPER.writeValueAsBytes(ModelManifest.of(model)));
            zip.closeEntry();
            ArrayWriter.writeEntries(zip, ModelArrays.listArrays(model));
          }
        });
  }

  /**
   * Reads a model.
   *
   * @param file a model file, or the directory that holds {@link #DEFAULT_FILE_NAME}
   * @return the model, whose scores equal those of the model that was written
   * @throws InvalidInputException if the file is missing, damaged, newer than this release, or no
   *     model
   */
  public static TrainedModel read(Path file) {
    Path path = Files.isDirectory(file) ? file.resolve(DEFAULT_FILE_NAME) : file;
    if (!Files.exists(path)) {
      throw createError("There is no model “%s”.", path);
    }
    try (var zip = new ZipFile(path.toFile())) {
      if (zip.getEntry(MANIFEST) == null) {
        throw createError(
            "%s is not a Kernelscope model: it has no %s. The train command writes one.",
            path, MANIFEST);
      }
      return read(path, new ModelArchive(zip));
    } catch (ZipException | EOFException e) {
      throw new InvalidInputException(
          path + " is damaged, or is not a Kernelscope model: it is not a complete zip file.", e);
    } catch (IOException e) {
      throw ReadErrors.wrapFailure(path.toString(), e);
    }
  }

  private static TrainedModel read(Path path, ModelArchive archive) {
    int format;
    try {
      JsonNode json = archive.readJson(MANIFEST);
      format = json.path("format").asInt(0);
      require(format > 0, MANIFEST + " has no format number");
      if (format <= FORMAT) {
        require(isFinite(json), MANIFEST + " has a number that is out of range");
        return toModel(Json.MAPPER.treeToValue(json, ModelManifest.class), archive);
      }
    } catch (IOException | RuntimeException e) {
      throw new InvalidInputException(
          path + " is damaged: " + ReadErrors.describeCause(e) + ".", e);
    }
    throw createError(
        "%s has model format %d, from a newer Kernelscope, and this one reads formats up to %d. Upgrade Kernelscope to use it.",
        path, format, FORMAT);
  }

  private static boolean isFinite(JsonNode node) {
    return node.isNumber()
        ? Float.isFinite(node.numberValue().floatValue())
        : node.valueStream().allMatch(ModelFile::isFinite);
  }

  private static TrainedModel toModel(ModelManifest manifest, ModelArchive archive)
      throws IOException {
    List<String> classNames = List.copyOf(manifest.classes());
    require(
        !classNames.isEmpty() && Set.copyOf(classNames).size() == classNames.size(),
        "classes is empty, or has a name twice");
    require(
        !manifest.layers().isEmpty() && !manifest.blocks().isEmpty(),
        "it has no layers or no blocks");
    Preprocessing preprocessing = manifest.preprocessing().toPreprocessing();
    List<StackLayer> layers = new ArrayList<>();
    Size2D size = preprocessing.size();
    int channels = preprocessing.channels();
    for (LayerDto layer : manifest.layers()) {
      layers.add(
          layer.toLayer(
              size,
              channels,
              archive.readArray(ModelArrays.getLayerName(layers.size() + 1, ModelArrays.KERNELS))));
      size = layers.getLast().outputPooling().outputSize();
      channels = layers.getLast().outputPooling().mapCount();
    }
    var stack = new LayerStack(layers);
    var features =
        new KernelFeatures(
            stack, manifest.blocks().stream().map(block -> block.toBlock(stack)).toList());
    return new TrainedModel(
        preprocessing,
        features,
        ModelArrays.readClassifier(archive, manifest, features.featureCount()),
        classNames,
        manifest.provenance());
  }
}
