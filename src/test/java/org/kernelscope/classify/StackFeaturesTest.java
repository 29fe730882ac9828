package org.kernelscope.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.model.CrossValidation;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.LayerParameters;

/** Compares a stack's features with their definition, evaluated by plain loops in double. */
class StackFeaturesTest {
  private static final double BETA = 0.5;

  /** The widest cases span several regions of the convolution; 17 images span two batches. */
  @ParameterizedTest
  @CsvSource({"17, 13, 18, 3, 4", "3, 50, 161, 1, 6", "17, 1, 45, 2, 8", "2, 1, 2501, 1, 10000"})
  void threeLayersMatchTheirDefinition(int count, int height, int width, int channels, int cell) {
    ImageStack images =
        SyntheticWaveData.of(count, new Size2D(height, width), channels, 1, 1).images();
    var kernelSize = new Size2D(Math.min(height, 3), 3);
    List<KernelBank> banks =
        List.of(
            KernelBank.random(new BankShape(5, new Size2D(Math.min(height, 4), 5), channels), 1),
            KernelBank.random(new BankShape(3, kernelSize, 10), 2),
            KernelBank.random(new BankShape(2, kernelSize, 6), 3));
    Settings settings = Settings.DEFAULTS.withText(ClassifyParameters.CELL, String.valueOf(cell));

    FloatMatrix actual =
        KernelFeatures.of(banks, images, settings, CONTEXT).transform(images, CONTEXT);

    double[][] expected = computeFeatures(images, banks, cell / 2);
    for (int image = 0; image < count; image++) {
      float[] row = actual.row(image);
      double maxValue = Arrays.stream(expected[image]).max().orElseThrow();
      // A square root near zero amplifies the rounding error of a float.
      assertThat(IntStream.range(0, row.length).mapToDouble(i -> row[i]).toArray())
          .containsExactly(expected[image], within(2e-3 * maxValue));
    }
  }

  @Test
  void scoresByDepthEqualThoseOfSeparatelyFittedStacks() {
    LabeledImages examples = SyntheticWaveData.of(24, Size2D.square(12), 1, 2, 1);
    var validation =
        new CrossValidation(examples, IntStream.range(0, 24).map(i -> i / 8).toArray());
    Settings settings = Settings.DEFAULTS.with(LayerParameters.LAYERS, 2);
    var features =
        (KernelFeatures)
            FeatureExtractor.fit(FeatureType.PCA, examples.images(), settings, CONTEXT);

    List<ClassificationResult> scores =
        validation.scoreByDepth(features, ClassifierType.RIDGE, settings, CONTEXT);

    assertThat(scores).hasSize(2);
    for (int depth = 1; depth <= 2; depth++) {
      Settings separate = settings.with(LayerParameters.LAYERS, depth);
      assertThat(scores.get(depth - 1).loss())
          .isCloseTo(
              validation.score(FeatureType.PCA, ClassifierType.RIDGE, separate, CONTEXT).loss(),
              within(1e-4));
    }
    assertThat(scores.getFirst().loss()).isNotCloseTo(scores.getLast().loss(), within(1e-3));
  }

  @Test
  void mapsOfALaterLayerAreItsUnweightedBlock() {
    ImageStack images = SyntheticWaveData.of(4, Size2D.square(12), 1, 2, 1).images();
    Settings settings = Settings.DEFAULTS.with(LayerParameters.LAYERS, 2);
    var features =
        (KernelFeatures) FeatureExtractor.fit(FeatureType.RANDOM, images, settings, CONTEXT);

    ImageStack maps = features.computeMaps(2, images);

    assertThat(maps).hasToString("128 images of 5 × 5");
    assertThat(
            IntStream.range(0, 128)
                .mapToObj(maps::copyImage)
                .mapToDouble(map -> VectorOps.dot(map, map))
                .sum())
        .isCloseTo(1, within(1e-4));
  }

  /** Arrays are indexed by image, row, column and channel. */
  private static double[][] computeFeatures(ImageStack images, List<KernelBank> banks, int stride) {
    var inputs = new double[images.count()][images.height()][images.width()][images.channels()];
    for (int i = 0; i < images.count(); i++) {
      for (int p = 0; p < images.extent().area() * images.channels(); p++) {
        int row = p / images.channels() / images.width();
        int column = p / images.channels() % images.width();
        int channel = p % images.channels();
        inputs[i][row][column][channel] = images.get(i, row, column, channel);
      }
    }
    List<double[][]> blocks = new ArrayList<>();
    for (KernelBank bank : banks) {
      boolean first = blocks.isEmpty();
      double[][][][] responses = computeUnitResponses(first ? inputs : center(inputs), bank);
      double[][][][] codes =
          mapPixels(
              responses,
              z -> splitSigns(z, first ? 1.1 / (norm(z) / Math.sqrt(z.length) + 0.1) : 1, BETA));
      double[][][][] cells =
          first
              ? mapPixels(
                  pool(
                      mapPixels(responses, z -> splitSigns(z, 1 / (norm(z) + 0.01), 0)), stride, 0),
                  cell -> scale(cell, 1 / (Arrays.stream(cell).sum() + 0.001)))
              : mapPixels(
                  pool(codes, stride, 0),
                  cell -> scale(cell, 1 / (Arrays.stream(cell).sum() + 0.1)));
      blocks.add(
          scaleToVariance(toUnitRows(mapPixels(cells, StackFeaturesTest::takeSquareRoots)), 1));
      blocks.add(scaleToVariance(computeLogEnergies(responses), 0.3));
      inputs = mapPixels(pool(codes, 2, 1), StackFeaturesTest::takeSquareRoots);
    }
    return IntStream.range(0, images.count())
        .mapToObj(i -> blocks.stream().flatMapToDouble(block -> Arrays.stream(block[i])).toArray())
        .toArray(double[][]::new);
  }

  private static double[][][][] computeUnitResponses(double[][][][] inputs, KernelBank bank) {
    int height = inputs[0].length;
    int width = inputs[0][0].length;
    BankShape shape = bank.shape();
    var responses = new double[inputs.length][height][width][shape.count()];
    double[] meanSquares = new double[shape.count()];
    for (int k = 0; k < shape.count(); k++) {
      double[] kernel = bank.kernel(k);
      for (int p = 0; p < inputs.length * height * width; p++) {
        int image = p / width / height;
        int y = p / width % height;
        int x = p % width;
        for (int t = 0; t < kernel.length; t++) {
          int dy = (shape.size().height() - 1) / 2 - t / shape.channels() / shape.size().width();
          int dx = (shape.size().width() - 1) / 2 - t / shape.channels() % shape.size().width();
          int row = Padding.MIRROR.getSourceIndex(y + dy, height);
          int column = Padding.MIRROR.getSourceIndex(x + dx, width);
          responses[image][y][x][k] += kernel[t] * inputs[image][row][column][t % shape.channels()];
        }
        meanSquares[k] += Math.pow(responses[image][y][x][k], 2) / (inputs.length * height * width);
      }
    }
    return mapPixels(
        responses,
        z ->
            IntStream.range(0, z.length)
                .mapToDouble(k -> z[k] / Math.sqrt(meanSquares[k]))
                .toArray());
  }

  private static double[][][][] center(double[][][][] inputs) {
    double[] mean = average(listPixels(inputs));
    return mapPixels(
        inputs, v -> IntStream.range(0, v.length).mapToDouble(c -> v[c] - mean[c]).toArray());
  }

  private static double[][][][] pool(double[][][][] maps, int stride, int padding) {
    List<int[]> rows = listCells(maps[0].length, stride, padding);
    List<int[]> columns = listCells(maps[0][0].length, stride, padding);
    var cells = new double[maps.length][rows.size()][columns.size()][];
    for (int i = 0; i < maps.length; i++) {
      for (int c = 0; c < rows.size() * columns.size(); c++) {
        List<double[]> pixels = new ArrayList<>();
        for (int y : rows.get(c / columns.size())) {
          for (int x : columns.get(c % columns.size())) {
            pixels.add(maps[i][y][x]);
          }
        }
        cells[i][c / columns.size()][c % columns.size()] = average(pixels);
      }
    }
    return cells;
  }

  /** Lists the pixels of each cell on an axis. */
  private static List<int[]> listCells(int length, int stride, int padding) {
    int[] padded =
        IntStream.range(-padding, length + padding)
            .map(p -> Math.clamp(p, 0, length - 1))
            .toArray();
    return padded.length < 2 * stride
        ? List.of(padded)
        : IntStream.iterate(
                0, start -> start + 2 * stride <= padded.length, start -> start + stride)
            .mapToObj(start -> Arrays.copyOfRange(padded, start, start + 2 * stride))
            .toList();
  }

  private static List<double[]> computeLogEnergies(double[][][][] responses) {
    return Arrays.stream(mapPixels(responses, z -> Arrays.stream(z).map(v -> v * v).toArray()))
        .map(squares ->
            Arrays.stream(average(listPixels(squares))).map(v -> Math.log(v + 0.001)).toArray())
        .toList();
  }

  private static List<double[]> toUnitRows(double[][][][] cells) {
    return Arrays.stream(cells)
        .map(image -> listPixels(image).stream().flatMapToDouble(Arrays::stream).toArray())
        .map(row -> scale(row, 1 / norm(row)))
        .toList();
  }

  private static double[][] scaleToVariance(List<double[]> rows, double expected) {
    double meanSquare =
        rows.stream().mapToDouble(row -> Math.pow(norm(row), 2)).average().orElseThrow();
    double variance = meanSquare - Math.pow(norm(average(rows)), 2);
    return rows.stream()
        .map(row -> scale(row, Math.sqrt(expected / variance)))
        .toArray(double[][]::new);
  }

  private static double[] splitSigns(double[] z, double factor, double beta) {
    return IntStream.range(0, 2 * z.length)
        .mapToDouble(m -> Math.max(0, (m < z.length ? factor : -factor) * z[m % z.length] - beta))
        .toArray();
  }

  private static double[][][][] mapPixels(double[][][][] maps, UnaryOperator<double[]> operator) {
    var result = new double[maps.length][maps[0].length][][];
    for (int i = 0; i < maps.length; i++) {
      for (int y = 0; y < maps[i].length; y++) {
        result[i][y] = Arrays.stream(maps[i][y]).map(operator).toArray(double[][]::new);
      }
    }
    return result;
  }

  private static List<double[]> listPixels(double[][][]... maps) {
    return Arrays.stream(maps).flatMap(Arrays::stream).flatMap(Arrays::stream).toList();
  }

  private static double[] average(List<double[]> vectors) {
    double[] mean = new double[vectors.getFirst().length];
    vectors.forEach(vector -> Arrays.setAll(mean, i -> mean[i] + vector[i] / vectors.size()));
    return mean;
  }

  private static double[] takeSquareRoots(double[] values) {
    return Arrays.stream(values).map(Math::sqrt).toArray();
  }

  private static double[] scale(double[] values, double factor) {
    return Arrays.stream(values).map(value -> factor * value).toArray();
  }

  private static double norm(double[] values) {
    return Math.sqrt(Arrays.stream(values).map(value -> value * value).sum());
  }
}
