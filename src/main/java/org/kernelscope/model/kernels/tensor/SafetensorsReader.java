package org.kernelscope.model.kernels.tensor;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.kernelscope.core.io.Json;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.source.NaturalOrder;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.data.source.SizeLimits;
import org.kernelscope.numeric.KernelLayout;
import tools.jackson.databind.JsonNode;

/** Reads safetensors: a 64-bit length, a JSON header of that length, and the tensors' bytes. */
record SafetensorsReader(Path file, long dataOffset, String framework) {
  private static final int MAX_HEADER_BYTES = 1 << 24;
  private static final String METADATA_KEY = "__metadata__";

  static List<KernelTensor> read(Path file) throws IOException {
    try (var in = new DataInputStream(Files.newInputStream(file))) {
      long headerLength = Long.reverseBytes(in.readLong());
      if (headerLength < 0 || headerLength > Files.size(file) - Long.BYTES) {
        throw new EOFException();
      }
      SizeLimits.checkLimit(
          file.toString(), (double) headerLength, MAX_HEADER_BYTES, "bytes in its header");
      JsonNode header = Json.MAPPER.readTree(in.readNBytes((int) headerLength));
      var reader =
          new SafetensorsReader(
              file,
              Long.BYTES + headerLength,
              header.path(METADATA_KEY).path("format").asString(""));
      return header.properties().stream()
          .filter(entry -> !METADATA_KEY.equals(entry.getKey()))
          .map(entry -> reader.toTensor(entry.getKey(), entry.getValue()))
          .sorted(Comparator.comparing(KernelTensor::name, NaturalOrder::compare))
          .toList();
    }
  }

  private KernelTensor toTensor(String name, JsonNode entry) {
    List<Integer> shape = entry.required("shape").valueStream().map(JsonNode::intValue).toList();
    String type = entry.required("dtype").asString();
    long start = entry.required("data_offsets").required(0).longValue();
    long end = entry.required("data_offsets").required(1).longValue();
    return new KernelTensor(
        name, shape, findLayout(name), List.of(), () -> readValues(name, shape, type, start, end));
  }

  /** MLX names its tensors as PyTorch does, but stores channels last. */
  private Optional<KernelLayout> findLayout(String name) {
    return switch (framework) {
      case "tf", "flax" -> Optional.of(KernelLayout.KERAS);
      case "mlx" -> Optional.empty();
      default -> KernelTensor.findLayoutFromName(name).or(() -> Optional.of(KernelLayout.PYTORCH));
    };
  }

  private NdArray readValues(String name, List<Integer> shape, String type, long start, long end) {
    var types = ParameterType.EnumType.of(FloatEncoding.class);
    return types
        .parse(type)
        .orElseThrow(() ->
            ReadErrors.createError(
                "%s has type %s, but kernels must be F16, BF16, F32 or F64.", name, type))
        .read(name, shape, file, start < 0 ? start : dataOffset + start, end - start);
  }
}
