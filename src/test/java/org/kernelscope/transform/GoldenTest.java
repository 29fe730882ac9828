package org.kernelscope.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.MatrixFixtures;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Compares the learner with results that NumPy computed in double precision from an explicit S. */
class GoldenTest {
  static List<Named<JsonNode>> cases() throws IOException {
    return readCases("golden.json");
  }

  static List<Named<JsonNode>> overlapCases() throws IOException {
    return readCases("golden-overlap.json");
  }

  private static List<Named<JsonNode>> readCases(String name) throws IOException {
    try (var in = GoldenTest.class.getResourceAsStream(name)) {
      return JsonMapper.shared()
          .readTree(in)
          .valueStream()
          .map(golden -> Named.of(golden.get("name").asString(), golden))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource({"cases", "overlapCases"})
  void costsAndKernelsMatchReference(JsonNode golden) {
    double[] costs = toDoubles(golden.get("costs"));
    boolean accelerated = golden.get("name").asString().startsWith("accelerated");
    Settings settings =
        parseSettings(golden.get("settings"))
            .with(
                TransformParameters.SOLVER,
                accelerated ? TransformSolverType.ACCELERATED : TransformSolverType.PROXIMAL)
            .with(TransformParameters.TOLERANCE, 0.0)
            .with(TransformParameters.ITERATIONS, accelerated ? costs.length : costs.length - 1);

    TransformSnapshot result =
        TransformFixtures.createLearner(parseImages(golden), settings, parseBank(golden, "start"))
            .runToCompletion(CancellationToken.NEVER);

    for (int i = 0; i < costs.length; i++) {
      assertThat(result.history().entries().get(i).cost().total())
          .as("cost %d", i)
          .isCloseTo(costs[i], withinPercentage(0.01));
    }
    double overlapWeight =
        settings.get(TransformParameters.LAMBDA)
            * settings.get(TransformParameters.ETA).orElseThrow();
    assertThat(result.history().entries().getFirst().cost().overlap())
        .isCloseTo(
            overlapWeight * golden.path("start_overlap").asDouble(0), withinPercentage(0.01));
    assertThat(TransformFixtures.relativeDistance(result.bank(), parseBank(golden, "kernels")))
        .isLessThan(1e-4);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void pooledFeaturesMatchReference(JsonNode golden) {
    ImageStack images = parseImages(golden);
    float[] features =
        KernelFeatures.of(
                parseBank(golden, "kernels"),
                images,
                parseSettings(golden.get("settings"))
                    .with(ClassifyParameters.UNIT_RESPONSE, false)
                    .with(ClassifyParameters.ENERGY, 0.0),
                MatrixFixtures.CONTEXT)
            .transform(images, MatrixFixtures.CONTEXT)
            .row(0);

    assertThat(IntStream.range(0, features.length).mapToDouble(i -> features[i]).toArray())
        .containsExactly(toDoubles(golden.get("pooled_first_image")), within(1e-4));
  }

  private static Settings parseSettings(JsonNode json) {
    return Settings.DEFAULTS
        .withText(TransformParameters.LAMBDA, json.get("lam").asString())
        .withText(TransformParameters.MU, json.get("mu").asString())
        .withText(TransformParameters.LOCALITY, json.path("locality").asString("0"))
        .withText(TransformParameters.ETA, json.path("eta").asString("0"))
        .withText(TransformParameters.BETA, json.get("beta").asString())
        .withText(TransformParameters.GAMMA1, json.get("gamma1").asString())
        .withText(TransformParameters.GAMMA2, json.get("gamma2").asString())
        .withText(TransformParameters.PADDING, json.get("padding").asString())
        .with(TransformParameters.ZERO_MEAN, json.get("zero_mean").asBoolean());
  }

  private static ImageStack parseImages(JsonNode golden) {
    JsonNode shape = golden.get("shape");
    double[] values = toDoubles(golden.get("images"));
    float[][] images = new float[shape.get(0).asInt()][values.length / shape.get(0).asInt()];
    for (int i = 0; i < values.length; i++) {
      images[i / images[0].length][i % images[0].length] = (float) values[i];
    }
    return ImageStack.wrap(
        new Size2D(shape.get(1).asInt(), shape.get(2).asInt()), getChannelCount(golden), images);
  }

  private static KernelBank parseBank(JsonNode golden, String key) {
    JsonNode size = golden.get("settings").get("size");
    var shape =
        new BankShape(
            golden.get(key).size(),
            new Size2D(size.get(0).asInt(), size.get(1).asInt()),
            getChannelCount(golden));
    return new KernelBank(
        shape,
        golden
            .get(key)
            .valueStream()
            .flatMapToDouble(row -> Arrays.stream(toDoubles(row)))
            .toArray());
  }

  private static int getChannelCount(JsonNode golden) {
    return golden.get("shape").path(3).asInt(1);
  }

  private static double[] toDoubles(JsonNode array) {
    return array.valueStream().mapToDouble(JsonNode::asDouble).toArray();
  }
}
