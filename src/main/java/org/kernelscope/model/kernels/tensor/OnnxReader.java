package org.kernelscope.model.kernels.tensor;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.protobuf.InvalidProtocolBufferException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.data.source.SizeLimits;
import org.kernelscope.numeric.KernelLayout;

/** Reads the constant weights of an ONNX graph's Conv nodes, which have PyTorch's layout. */
record OnnxReader(Path file) {
  private static final Set<String> IGNORED_ATTRIBUTES = Set.of("strides", "dilations", "group");

  /** Returns the weights in the order of the graph. */
  List<KernelTensor> read() throws IOException {
    SizeLimits.requireArray(file.toString(), (double) Files.size(file), 2);
    try (InputStream in = Files.newInputStream(file)) {
      ModelProto model = ModelProto.parseFrom(in);
      List<TensorProto> exported = OnnxBankMetadata.decodeBanks(model);
      return exported.isEmpty()
          ? listWeights(model.getGraph())
          : exported.stream()
              .map(bank -> toTensor(bank.getName(), bank, KernelLayout.KERNELSCOPE, List.of()))
              .toList();
    } catch (InvalidProtocolBufferException e) {
      throw new InvalidInputException(file + " is damaged, or is not an ONNX model.", e);
    }
  }

  private List<KernelTensor> listWeights(GraphProto graph) {
    Map<String, TensorProto> constants = new HashMap<>();
    graph.getInitializerList().forEach(tensor -> constants.put(tensor.getName(), tensor));
    Map<String, KernelTensor> weights = new LinkedHashMap<>();
    for (NodeProto node : graph.getNodeList()) {
      switch (node.getOpType()) {
        case "Constant" -> constants.put(node.getOutput(0), node.getAttribute(0).getT());
        case "Identity", "Cast" ->
            constants.computeIfAbsent(node.getOutput(0), _ -> constants.get(node.getInput(0)));
        case "Conv" ->
            Optional.ofNullable(constants.get(node.getInput(1)))
                .ifPresent(weight -> weights.putIfAbsent(node.getInput(1), toTensor(node, weight)));
        default -> {}
      }
    }
    return List.copyOf(weights.values());
  }

  private KernelTensor toTensor(NodeProto convolution, TensorProto weight) {
    String name = convolution.getInput(1);
    List<String> notes =
        convolution.getAttributeList().stream()
            .filter(attribute -> IGNORED_ATTRIBUTES.contains(attribute.getName()))
            .filter(attribute ->
                attribute.getI() > 1 || attribute.getIntsList().stream().anyMatch(step -> step > 1))
            .map(attribute ->
                "The Conv node of %s has “%s” above 1, but its kernels are applied with 1."
                    .formatted(name, attribute.getName()))
            .toList();
    return toTensor(name, weight, KernelLayout.PYTORCH, notes);
  }

  private KernelTensor toTensor(
      String name, TensorProto tensor, KernelLayout layout, List<String> notes) {
    List<Integer> shape = tensor.getDimsList().stream().map(Math::toIntExact).toList();
    return new KernelTensor(
        name, shape, Optional.of(layout), notes, () -> readValues(name, shape, tensor));
  }

  private NdArray readValues(String name, List<Integer> shape, TensorProto tensor) {
    FloatEncoding encoding =
        switch (tensor.getDataType()) {
          case TensorProto.DataType.FLOAT16_VALUE -> FloatEncoding.F16;
          case TensorProto.DataType.BFLOAT16_VALUE -> FloatEncoding.BF16;
          case TensorProto.DataType.FLOAT_VALUE -> FloatEncoding.F32;
          case TensorProto.DataType.DOUBLE_VALUE -> FloatEncoding.F64;
          default -> throw ReadErrors.createError("%s does not have a floating-point type.", name);
        };
    if (tensor.getDataLocation() == TensorProto.DataLocation.EXTERNAL) {
      return readExternalValues(name, shape, tensor, encoding);
    }
    if (tensor.hasRawData()) {
      return encoding.decode(name, shape, tensor.getRawData().asReadOnlyByteBuffer());
    }
    return switch (encoding) {
      case F16, BF16 ->
          FloatEncoding.toArray(
              name,
              shape,
              tensor.getInt32DataCount(),
              i -> encoding.decodeHalf((short) tensor.getInt32Data((int) i)));
      case F32 ->
          FloatEncoding.toArray(
              name, shape, tensor.getFloatDataCount(), i -> tensor.getFloatData((int) i));
      case F64 ->
          FloatEncoding.toArray(
              name, shape, tensor.getDoubleDataCount(), i -> tensor.getDoubleData((int) i));
    };
  }

  private NdArray readExternalValues(
      String name, List<Integer> shape, TensorProto tensor, FloatEncoding encoding) {
    Map<String, String> entries = new HashMap<>();
    tensor.getExternalDataList().forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
    String location = entries.getOrDefault("location", "");
    Path directory = file.toAbsolutePath().resolveSibling("").normalize();
    Path dataFile = directory.resolve(location).normalize();
    if (!dataFile.startsWith(directory) || !Files.isRegularFile(dataFile)) {
      throw ReadErrors.createError(
          "The values of %s are in “%s”, which is not a file in the directory of %s.",
          name, location, file);
    }
    long offset = Long.parseLong(entries.getOrDefault("offset", "0"));
    long length =
        Optional.ofNullable(entries.get("length"))
            .map(Long::valueOf)
            .orElse(dataFile.toFile().length() - offset);
    return encoding.read(name, shape, dataFile, offset, length);
  }
}
