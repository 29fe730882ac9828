package org.kernelscope.experiment.inspection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.experiment.inspection.InspectionFixtures.CONTEXT;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.inspection.ResponseSurvey.Patch;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;
import org.kernelscope.numeric.Threshold;
import org.kernelscope.numeric.matrix.VectorOps;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;

class ResponseSurveyTest {
  private static final int KERNEL = 2;

  @ParameterizedTest
  @CsvSource({"12, 10, 1, 1", "12, 10, 3, 2", "1, 40, 2, 1", "1, 40, 1, 2", "50, 45, 1, 1"})
  void surveyEqualsTheSearchImageByImage(int height, int width, int channelCount, int depth) {
    TrainingData training =
        InspectionFixtures.createNoise(30, new Size2D(height, width), channelCount);
    InspectedLayer layer = createLayer(training, depth, 0.5);
    List<Patch> expected = new ArrayList<>();
    double[] classSums = new double[2];
    int[] classCounts = new int[2];
    for (int image : training.split().orElseThrow().training()) {
      ImageStack input = layer.computeInput(training.getAllImages().select(image), CONTEXT);
      float[] responses =
          layer
              .toConvolution()
              .computeResponses(input, 0, Region.covering(input.extent()))
              .copyImage(KERNEL);
      int peak = VectorOps.argmax(responses);
      Region field =
          layer.stack().getReceptiveField(depth, peak / input.width(), peak % input.width());
      expected.add(new Patch(image, field, responses[peak]));
      for (float response : responses) {
        classSums[image % 2] += Math.max(0, (depth == 1 ? response : Math.abs(response)) - 0.5);
        classCounts[image % 2]++;
      }
    }
    expected.sort(Comparator.comparingDouble(patch -> -patch.response()));

    ResponseSurvey survey = ResponseSurvey.of(layer, training, CONTEXT);

    assertThat(survey.findStrongestPatches(KERNEL, 100))
        .usingRecursiveComparison()
        .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-4, Double.class)
        .isEqualTo(expected);
    assertThat(survey.computeClassActivations(KERNEL))
        .hasSize(2)
        .allSatisfy((label, mean) ->
            assertThat(mean).isCloseTo(classSums[label] / classCounts[label], within(1e-5)));
    int responseCount = classCounts[0] + classCounts[1];
    assertThat(survey.computeHistogram(KERNEL).counts().stream().mapToInt(count -> count).sum())
        .isBetween(Math.min(responseCount, 5000), responseCount);
  }

  @Test
  void croppedPatchesReproduceTheirResponses() {
    TrainingData training = InspectionFixtures.createNoise(20, Size2D.square(4), 3);
    InspectedLayer layer = createLayer(training, 1, 0.5);
    ResponseSurvey survey = ResponseSurvey.of(layer, training, CONTEXT);
    List<Patch> patches = survey.findStrongestPatches(KERNEL, 10);
    ImageStack pixels = survey.cropPatches(patches);
    assertThat(patches).anyMatch(patch -> patch.region().left() < 0);
    for (int i = 0; i < patches.size(); i++) {
      ImageStack responses =
          layer.toConvolution().computeResponses(pixels, i, Region.covering(pixels.extent()));
      assertThat((double) responses.get(KERNEL, 1, 1, 0))
          .isCloseTo(patches.get(i).response(), within(1e-4));
    }
  }

  @Test
  void largeTrainingSetIsSampledAndSaysSo() {
    TrainingData training = InspectionFixtures.createNoise(4000, Size2D.square(3), 1);
    ImageSample sample = ImageSample.draw(training, createLayer(training, 1, 0.5));
    assertThat(sample.describe()).isEqualTo("2,000 of 2,800 training images");
    assertThat(sample.indices()).noneMatch(training.split().orElseThrow()::isTest);
  }

  @ParameterizedTest
  @CsvSource({"12, 10, 1, 1", "1, 60, 1, 1", "12, 10, 1, 2"})
  void psnrFallsAsBetaRises(int height, int width, int channelCount, int depth) {
    TrainingData training =
        InspectionFixtures.createNoise(20, new Size2D(height, width), channelCount);
    List<Reconstruction> results =
        IntStream.of(0, 1, 1000)
            .mapToObj(beta -> createLayer(training, depth, beta))
            .map(layer -> Reconstruction.of(layer, training.getAllImages(), CONTEXT))
            .toList();
    assertThat(results.get(0).computePsnr()).isGreaterThan(results.get(1).computePsnr());
    assertThat(results.get(1).computePsnr()).isGreaterThan(results.get(2).computePsnr());
    assertThat(results.get(2).activeFraction()).isZero();
    ImageStack.Range constant = results.get(2).estimate().computeRange();
    assertThat(constant.min()).isEqualTo(constant.max());
  }

  @Test
  void overcompleteBankWithoutThresholdReconstructsAlmostExactly() {
    TrainingData training = InspectionFixtures.createNoise(20, Size2D.square(10), 1);
    Reconstruction result =
        Reconstruction.of(createLayer(training, 1, 0), training.getAllImages(), CONTEXT);
    assertThat(result.computePsnr()).isGreaterThan(40);
  }

  @Test
  void estimateHasTheFeaturesOfTheInput() {
    TrainingData training = InspectionFixtures.createNoise(20, new Size2D(9, 11), 1);
    InspectedLayer layer = createLayer(training, 1, 1);
    Reconstruction result = Reconstruction.of(layer, training.getAllImages(), CONTEXT);
    assertThat(result.computePsnr()).isLessThan(30);
    assertThat(computeCodes(layer.toConvolution(), result.estimate()))
        .containsExactly(computeCodes(layer.toConvolution(), result.input()), within(0.01f));
  }

  private static InspectedLayer createLayer(TrainingData training, int depth, double beta) {
    Settings settings =
        Settings.DEFAULTS.with(LayerParameters.forLayer(TransformParameters.BETA, depth), beta);
    return new InspectedLayer(InspectionFixtures.fitStack(training, depth, settings));
  }

  private static float[] computeCodes(ConvolutionLayer layer, ImageStack image) {
    ImageStack maps =
        Threshold.apply(
            layer.computeResponses(image, 0, Region.covering(image.extent())),
            (float) layer.beta());
    FloatBuffer codes = FloatBuffer.allocate((int) maps.pixelCount());
    for (int k = 0; k < maps.count(); k++) {
      codes.put(maps.copyImage(k));
    }
    return codes.array();
  }
}
