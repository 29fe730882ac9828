package org.kernelscope.model.kernels.tensor;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.protobuf.InvalidProtocolBufferException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;

/**
 * Stores a model's banks in its ONNX metadata, each as a tensor in Base64. The weights of its Conv
 * nodes are not those banks, because constant factors are folded into them.
 */
public final class OnnxBankMetadata {
  private static final String KEY_PREFIX = "kernelscope.";

  private OnnxBankMetadata() {}

  /**
   * Encodes banks in Kernelscope's layout.
   *
   * @param banks the kernels of each layer
   * @return a metadata entry for each
   */
  public static List<StringStringEntryProto> encodeBanks(List<KernelBank> banks) {
    List<StringStringEntryProto> entries = new ArrayList<>();
    for (KernelBank bank : banks) {
      BankShape shape = bank.shape();
      TensorProto tensor =
          TensorProto.newBuilder()
              .setName(entries.isEmpty() ? "kernels" : "layer" + (entries.size() + 1) + "_kernels")
              .setDataType(TensorProto.DataType.DOUBLE_VALUE)
              .addAllDims(
                  LongStream.of(
                          shape.count(),
                          shape.size().height(),
                          shape.size().width(),
                          shape.channels())
                      .boxed()
                      .toList())
              .addAllDoubleData(DoubleStream.of(bank.toArray()).boxed().toList())
              .build();
      entries.add(
          StringStringEntryProto.newBuilder()
              .setKey(KEY_PREFIX + tensor.getName())
              .setValue(Base64.getEncoder().encodeToString(tensor.toByteArray()))
              .build());
    }
    return entries;
  }

  /** Returns no tensors for another program's model. */
  static List<TensorProto> decodeBanks(ModelProto model) throws InvalidProtocolBufferException {
    List<TensorProto> tensors = new ArrayList<>();
    for (StringStringEntryProto entry : model.getMetadataPropsList()) {
      if (entry.getKey().startsWith(KEY_PREFIX)) {
        tensors.add(TensorProto.parseFrom(Base64.getDecoder().decode(entry.getValue())));
      }
    }
    return tensors;
  }
}
