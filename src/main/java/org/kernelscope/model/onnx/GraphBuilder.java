package org.kernelscope.model.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Builds an ONNX graph of float tensors. A tensor is identified by its name. */
final class GraphBuilder {
  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("kernelscope");

  /** Adds an input whose first dimension counts the images. */
  String addInput(String name, long... dimensions) {
    graph.addInput(describeTensor(name, dimensions));
    return name;
  }

  /** Renames the last node's result, and returns the graph with that as its output. */
  GraphProto build(String outputName, long... dimensions) {
    graph.getNodeBuilder(graph.getNodeCount() - 1).setOutput(0, outputName);
    return graph.addOutput(describeTensor(outputName, dimensions)).build();
  }

  /** Adds an operator, and returns its result. */
  String addNode(String operator, String... inputs) {
    return addNode(operator, List.of(), inputs);
  }

  String addNode(String operator, List<AttributeProto> attributes, String... inputs) {
    String name = operator + "_" + graph.getNodeCount();
    graph.addNode(
        NodeProto.newBuilder()
            .setName(name)
            .setOpType(operator)
            .addAllInput(List.of(inputs))
            .addOutput(name)
            .addAllAttribute(attributes));
    return name;
  }

  String addScalar(float value) {
    return addFloats(_ -> value);
  }

  /** Adds a constant, given its elements in row-major order. */
  String addFloats(IntToDoubleFunction element, long... dimensions) {
    int count = Math.toIntExact(LongStream.of(dimensions).reduce(1, Math::multiplyExact));
    var bytes =
        ByteBuffer.allocate(Math.multiplyExact(Float.BYTES, count)).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, count).forEach(i -> bytes.putFloat((float) element.applyAsDouble(i)));
    return addConstant(
        TensorProto.newBuilder()
            .setDataType(TensorProto.DataType.FLOAT_VALUE)
            .addAllDims(box(dimensions))
            .setRawData(ByteString.copyFrom(bytes.flip())));
  }

  /** Adds a constant vector of 64-bit integers. */
  String addIntegers(long... values) {
    return addConstant(
        TensorProto.newBuilder()
            .setDataType(TensorProto.DataType.INT64_VALUE)
            .addDims(values.length)
            .addAllInt64Data(box(values)));
  }

  static AttributeProto createInteger(String name, long value) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeProto.AttributeType.INT)
        .setI(value)
        .build();
  }

  static AttributeProto createIntegers(String name, long... values) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeProto.AttributeType.INTS)
        .addAllInts(box(values))
        .build();
  }

  static AttributeProto createString(String name, String value) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeProto.AttributeType.STRING)
        .setS(ByteString.copyFromUtf8(value))
        .build();
  }

  private String addConstant(TensorProto.Builder tensor) {
    String name = "constant_" + graph.getInitializerCount();
    graph.addInitializer(tensor.setName(name));
    return name;
  }

  private static ValueInfoProto describeTensor(String name, long... dimensions) {
    var shape = TensorShapeProto.newBuilder();
    shape.addDimBuilder().setDimParam("count");
    LongStream.of(dimensions).forEach(size -> shape.addDimBuilder().setDimValue(size));
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(
            TypeProto.newBuilder()
                .setTensorType(
                    TypeProto.Tensor.newBuilder()
                        .setElemType(TensorProto.DataType.FLOAT_VALUE)
                        .setShape(shape)))
        .build();
  }

  private static List<Long> box(long... values) {
    return LongStream.of(values).boxed().toList();
  }
}
