package org.kernelscope.model.file;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.model.kernels.NamedArray;
import org.kernelscope.model.onnx.OnnxConverter;
import tools.jackson.databind.json.JsonMapper;

/** Writes a model for other programs: as an ONNX graph, or as arrays for NumPy or MATLAB. */
public final class ModelExporter {
  /** The extensions that select a format. */
  public static final List<String> EXTENSIONS = List.of("onnx", "npz", "mat");

  private ModelExporter() {}

  /**
   * Exports a model.
   *
   * @param model the model
   * @param file the destination, whose extension is one of {@link #EXTENSIONS}
   * @return a sentence for each step of the model that the file leaves to its user
   * @throws InvalidInputException if the extension is unknown, ONNX is requested for a nearest
   *     neighbour classifier, or the file cannot be written
   */
  public static List<String> export(TrainedModel model, Path file) {
    switch (FileEntry.of(file).getExtension()) {
      case "onnx" -> {
        byte[] bytes = OnnxConverter.convert(model).toByteArray();
        AtomicFileWriter.write(file, out -> out.write(bytes));
      }
      case "npz", "mat" -> ArrayWriter.write(file, listVariables(model));
      default -> throw createError("%s must end in .onnx, .npz or .mat.", file);
    }
    return List.of(
        "The exported model takes %s, with values of about %s. It does not resize, convert colour, fill gaps or clip outliers."
            .formatted(
                model.preprocessing().describeInput(), model.preprocessing().range().describe()));
  }

  /** The arrays of the model file, the scalars that a convolution needs, and the whole manifest. */
  private static List<NamedArray> listVariables(TrainedModel model) {
    ModelManifest manifest = ModelManifest.of(model);
    List<NamedArray> arrays = new ArrayList<>(ModelArrays.listArrays(model));
    for (int number = 1; number <= manifest.layers().size(); number++) {
      LayerDto layer = manifest.layers().get(number - 1);
      arrays.add(toScalar(ModelArrays.getLayerName(number, "scale"), layer.scale()));
      arrays.add(toScalar(ModelArrays.getLayerName(number, "beta"), layer.beta()));
      arrays.add(
          new NamedArray.Numbers(
              ModelArrays.getLayerName(number, "gains"),
              NpyCodec.DataType.FLOAT64,
              List.of(layer.gains().size()),
              i -> layer.gains().get((int) i)));
    }
    arrays.add(new NamedArray.Strings("classes", model.classNames()));
    arrays.add(
        new NamedArray.Strings(
            "manifest", List.of(JsonMapper.shared().writeValueAsString(manifest))));
    return arrays;
  }

  private static NamedArray toScalar(String name, double value) {
    return new NamedArray.Numbers(name, NpyCodec.DataType.FLOAT64, List.of(), _ -> value);
  }
}
