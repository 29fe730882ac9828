package org.kernelscope.model.onnx;

import static org.kernelscope.model.onnx.GraphBuilder.createInteger;
import static org.kernelscope.model.onnx.GraphBuilder.createIntegers;
import static org.kernelscope.model.onnx.GraphBuilder.createString;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.kernelscope.classify.FeatureBlock;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.classify.linear.LinearClassifier;
import org.kernelscope.classify.readout.EnergyReadout;
import org.kernelscope.classify.readout.PooledReadout;
import org.kernelscope.classify.readout.ThresholdReadout;
import org.kernelscope.core.AppInfo;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.preprocess.Preprocessing;
import org.kernelscope.data.source.SizeLimits;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.kernels.tensor.OnnxBankMetadata;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.stack.Pooling;
import org.kernelscope.transform.stack.PoolingAxis;
import org.kernelscope.transform.stack.StackLayer;
import tools.jackson.databind.json.JsonMapper;

/**
 * Converts a model with a linear classifier to ONNX. The input {@code images} is (count, channels,
 * height, width), and the output {@code scores} is (count, classes).
 *
 * <p>Constant factors are folded into the kernels and the weights. The weights are permuted to
 * ONNX's (map, row, column) order, so the features are neither transposed nor concatenated.
 */
public final class OnnxConverter {
  /** The oldest operator set with every operator used here, and its file version. */
  private static final int OPSET = 13;

  private static final int IR_VERSION = 7;

  /** A protocol buffer holds less than 2 GB. */
  private static final long MAX_WEIGHT_COUNT = 500_000_000;

  private final GraphBuilder graph = new GraphBuilder();
  private final TrainedModel model;
  private final LinearClassifier classifier;

  private OnnxConverter(TrainedModel model, LinearClassifier classifier) {
    this.model = model;
    this.classifier = classifier;
  }

  /**
   * Converts a model.
   *
   * @param model a model with ridge or the SVM
   * @return the graph, with the class names as a JSON list in the metadata entry {@code classes}
   * @throws InvalidInputException if the classifier is not linear, or is too large
   */
  public static ModelProto convert(TrainedModel model) {
    if (!(model.classifier() instanceof LinearClassifier linear)) {
      throw new InvalidInputException(
          "ONNX export needs the ridge classifier or the SVM, and this model uses the nearest neighbour. Train it with --classifier ridge, or export .npz or .mat.");
    }
    SizeLimits.checkLimit(
        "The ONNX model",
        (double) model.features().featureCount() * model.classNames().size(),
        MAX_WEIGHT_COUNT,
        "weights");
    var onnx =
        ModelProto.newBuilder()
            .setIrVersion(IR_VERSION)
            .setProducerName("Kernelscope")
            .setProducerVersion(AppInfo.getVersion())
            .setDocString(
                model.describe() + "; values of about " + model.preprocessing().range().describe())
            .setGraph(new OnnxConverter(model, linear).buildGraph());
    onnx.addOpsetImportBuilder().setDomain("").setVersion(OPSET);
    onnx.addMetadataPropsBuilder()
        .setKey("classes")
        .setValue(JsonMapper.shared().writeValueAsString(model.classNames()));
    onnx.addAllMetadataProps(OnnxBankMetadata.encodeBanks(model.features().stack().listBanks()));
    return onnx.build();
  }

  private GraphProto buildGraph() {
    Preprocessing preprocessing = model.preprocessing();
    int channels = preprocessing.channels();
    String images =
        graph.addInput(
            "images", channels, preprocessing.size().height(), preprocessing.size().width());
    String input =
        preprocessing
            .values()
            .scaling()
            .map(scaling ->
                graph.addNode(
                    "Div",
                    graph.addNode(
                        "Sub", images, graph.addFloats(scaling.offsets()::get, channels, 1, 1)),
                    graph.addFloats(scaling.scales()::get, channels, 1, 1)))
            .orElse(images);
    KernelFeatures features = model.features();
    float[] biases = classifier.biases();
    String scores = graph.addFloats(i -> biases[i], biases.length);
    for (int number = 1; number <= features.stack().depth(); number++) {
      StackLayer layer = features.stack().getLayer(number);
      String layerInput = input;
      Map<Boolean, String> responsesByGains = new HashMap<>();
      Function<Boolean, String> convolve =
          usesGains ->
              addConvolution(
                  layerInput,
                  layer.channelMeans(),
                  usesGains ? layer.toScaledConvolution() : layer.convolution(),
                  layer.inputSize());
      for (int b = 0; b < features.blocks().size(); b++) {
        FeatureBlock block = features.blocks().get(b);
        if (block.layer() == number) {
          scores =
              graph.addNode(
                  "Add",
                  addBlockScores(
                      responsesByGains.computeIfAbsent(block.usesGains(), convolve),
                      block,
                      features.getBlockOffset(b)),
                  scores);
        }
      }
      if (number < features.stack().depth()) {
        input =
            graph.addNode(
                "Sqrt",
                addCellMeans(
                    responsesByGains.computeIfAbsent(true, convolve), layer.outputPooling()));
      }
    }
    return graph.build("scores", biases.length);
  }

  /** ONNX's Conv is a correlation, so the kernels are flipped. */
  private String addConvolution(
      String input, List<Double> channelMeans, ConvolutionLayer convolution, Size2D size) {
    BankShape shape = convolution.bank().shape();
    double[] taps = convolution.bank().toArray();
    int area = (int) shape.size().area();
    double scale = convolution.statistics().standardDeviation();
    // Removing the mean before the convolution avoids cancellation; the bias restores it.
    double mean = convolution.padding() == Padding.ZERO ? 0 : convolution.statistics().mean();
    String centered =
        graph.addNode(
            "Sub", input, graph.addFloats(c -> channelMeans.get(c) + mean, shape.channels(), 1, 1));
    String weights =
        graph.addFloats(
            i ->
                taps[
                        (i / shape.tapCount() * area + area - 1 - i % area) * shape.channels()
                            + i / area % shape.channels()]
                    / scale,
            shape.count(),
            shape.channels(),
            shape.size().height(),
            shape.size().width());
    String biases =
        graph.addFloats(
            k -> DoubleStream.of(convolution.bank().kernel(k)).sum() * mean / scale, shape.count());
    int top = shape.size().height() / 2;
    int left = shape.size().width() / 2;
    int bottom = shape.size().height() - 1 - top;
    int right = shape.size().width() - 1 - left;
    return switch (convolution.padding()) {
      case ZERO ->
          graph.addNode(
              "Conv",
              List.of(createIntegers("pads", top, left, bottom, right)),
              centered,
              weights,
              biases);
      case MIRROR ->
          graph.addNode(
              "Conv", addPadding(centered, "reflect", top, left, bottom, right), weights, biases);
      case PERIODIC ->
          graph.addNode(
              "Conv",
              addWrapping(
                  addWrapping(centered, 2, size.height(), top, bottom),
                  3,
                  size.width(),
                  left,
                  right),
              weights,
              biases);
    };
  }

  private String addPadding(String input, String mode, int top, int left, int bottom, int right) {
    return top + left + bottom + right == 0
        ? input
        : graph.addNode(
            "Pad",
            List.of(createString("mode", mode)),
            input,
            graph.addIntegers(0, 0, top, left, 0, 0, bottom, right));
  }

  private String addWrapping(String input, int axis, int length, int before, int after) {
    long[] indices =
        LongStream.range(-before, (long) length + after)
            .map(i -> Math.floorMod(i, length))
            .toArray();
    return graph.addNode(
        "Gather", List.of(createInteger("axis", axis)), input, graph.addIntegers(indices));
  }

  private String addBlockScores(String responses, FeatureBlock block, int offset) {
    int mapCount = block.readout().mapCount();
    int area = (int) block.readout().mapSize().area();
    FloatMatrix matrix = classifier.weights();
    int classCount = matrix.columnCount();
    String weights =
        graph.addFloats(
            i ->
                block.weight()
                    * matrix.get(
                        offset + i / classCount % area * mapCount + i / classCount / area,
                        i % classCount),
            (long) mapCount * area,
            classCount);
    return switch (block.readout()) {
      case ThresholdReadout codes ->
          graph.addNode(
              "MatMul",
              graph.addNode(
                  "Flatten",
                  graph.addNode(
                      "Relu", graph.addNode("Sub", responses, graph.addScalar(codes.beta())))),
              weights);
      case EnergyReadout _ -> {
        String means =
            graph.addNode(
                "Flatten",
                graph.addNode("GlobalAveragePool", graph.addNode("Mul", responses, responses)));
        yield graph.addNode(
            "MatMul",
            graph.addNode(
                "Log", graph.addNode("Add", means, graph.addScalar(EnergyReadout.EPSILON))),
            weights);
      }
      case PooledReadout(Pooling pooling) -> {
        String squares = graph.addNode("Flatten", addCellMeans(responses, pooling));
        String norms = graph.addNode("Sqrt", addSums(squares));
        yield graph.addNode(
            "Div",
            graph.addNode("MatMul", graph.addNode("Sqrt", squares), weights),
            graph.addNode("Max", norms, graph.addScalar(Float.MIN_NORMAL)));
      }
    };
  }

  /** Adds the steps of {@code pooling} before its square root. */
  private String addCellMeans(String responses, Pooling pooling) {
    String normalized =
        pooling
            .normalization()
            .map(pixels -> {
              String norms =
                  graph.addNode("Sqrt", addSums(graph.addNode("Mul", responses, responses)));
              String factors =
                  graph.addNode(
                      "Div",
                      graph.addScalar(pixels.gain()),
                      graph.addNode("Add", norms, graph.addScalar(pixels.epsilon())));
              String isSignificant =
                  graph.addNode(
                      "GreaterOrEqual",
                      norms,
                      graph.addScalar(Pooling.PixelNormalization.MIN_NORM));
              String mask =
                  graph.addNode(
                      "Cast",
                      List.of(createInteger("to", TensorProto.DataType.FLOAT_VALUE)),
                      isSignificant);
              return graph.addNode("Mul", responses, graph.addNode("Mul", factors, mask));
            })
            .orElse(responses);
    PoolingAxis rows = pooling.rows();
    PoolingAxis columns = pooling.columns();
    String padded =
        addPadding(
            normalized,
            "edge",
            rows.padding(),
            columns.padding(),
            rows.padding(),
            columns.padding());
    String positive =
        pooling.beta() == 0
            ? padded
            : graph.addNode("Sub", padded, graph.addScalar(pooling.beta()));
    String negative = graph.addNode("Sub", graph.addScalar(-pooling.beta()), padded);
    var window =
        List.of(
            createIntegers("kernel_shape", rows.cellSize(), columns.cellSize()),
            createIntegers("strides", rows.stride(), columns.stride()));
    String means =
        graph.addNode(
            "Concat",
            List.of(createInteger("axis", 1)),
            graph.addNode("AveragePool", window, graph.addNode("Relu", positive)),
            graph.addNode("AveragePool", window, graph.addNode("Relu", negative)));
    return pooling
        .cellEpsilon()
        .map(epsilon ->
            graph.addNode(
                "Div", means, graph.addNode("Add", addSums(means), graph.addScalar(epsilon))))
        .orElse(means);
  }

  /** Sums over the second axis, which is kept. */
  private String addSums(String input) {
    return graph.addNode("ReduceSum", input, graph.addIntegers(1));
  }
}
