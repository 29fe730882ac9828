package org.kernelscope.model.file;

import static org.kernelscope.model.file.ModelArchive.require;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.classify.Classifier;
import org.kernelscope.classify.linear.FeatureScaler;
import org.kernelscope.classify.linear.LinearClassifier;
import org.kernelscope.classify.linear.NearestNeighborClassifier;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.kernels.KernelBankReader;
import org.kernelscope.model.kernels.NamedArray;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.transform.KernelBank;

/** The arrays of a model: its kernels and its classifier. */
final class ModelArrays {
  static final String KERNELS = "kernels";

  private static final String WEIGHTS = "weights";
  private static final String BIASES = "biases";
  private static final String NEIGHBORS = "neighbours";
  private static final String NEIGHBOR_CLASSES = "neighbour_classes";
  private static final String DIVISORS = "feature_divisors";
  private static final String MEAN = "feature_mean";
  private static final String GAIN = "feature_gain";

  private ModelArrays() {}

  /** Returns the name of a layer's variable, such as "kernels" or "layer2_kernels". */
  static String getLayerName(int layer, String name) {
    return layer == 1 ? name : "layer" + layer + "_" + name;
  }

  static List<NamedArray> listArrays(TrainedModel model) {
    List<NamedArray> arrays = new ArrayList<>();
    for (KernelBank bank : model.features().stack().listBanks()) {
      double[] taps = bank.toArray();
      arrays.add(
          new NamedArray.Numbers(
              getLayerName(arrays.size() + 1, KERNELS),
              NpyCodec.DataType.FLOAT64,
              IntStream.of(KernelBankReader.getArrayShape(bank.shape())).boxed().toList(),
              i -> taps[(int) i]));
    }
    switch (model.classifier()) {
      case LinearClassifier linear -> {
        arrays.add(toArray(WEIGHTS, linear.weights()));
        arrays.add(toArray(BIASES, linear.biases()));
      }
      case NearestNeighborClassifier nearest -> {
        NearestNeighborClassifier.TrainingRows training = nearest.findTrainingRows().orElseThrow();
        int[] columns = nearest.getClassColumns();
        arrays.add(toArray(NEIGHBORS, training.rows()));
        arrays.add(
            new NamedArray.Numbers(
                NEIGHBOR_CLASSES,
                NpyCodec.DataType.INT32,
                List.of(columns.length),
                i -> columns[(int) i]));
        arrays.add(toArray(DIVISORS, training.scaler().divisors()));
        arrays.add(toArray(MEAN, training.scaler().mean()));
        arrays.add(toArray(GAIN, training.scaler().gain()));
      }
      default ->
          throw new IllegalArgumentException(
              "classifier has no saved form: " + model.classifier().getClass());
    }
    return arrays;
  }

  static Classifier readClassifier(ModelArchive archive, ModelManifest manifest, long featureCount)
      throws IOException {
    List<Integer> classes = IntStream.range(0, manifest.classes().size()).boxed().toList();
    if (ModelManifest.LINEAR.equals(manifest.classifier())) {
      FloatMatrix weights = archive.readMatrix(WEIGHTS, classes.size());
      require(
          weights.rowCount() == featureCount,
          "weights has " + weights.rowCount() + " rows for " + featureCount + " features");
      return new LinearClassifier(classes, weights, archive.readVector(BIASES, classes.size()));
    }
    require(
        ModelManifest.NEAREST_NEIGHBOR.equals(manifest.classifier()),
        "the classifier “" + manifest.classifier() + "” is unknown");
    FloatMatrix rows = archive.readMatrix(NEIGHBORS, featureCount);
    float[] columns = archive.readVector(NEIGHBOR_CLASSES, rows.rowCount());
    int[] labels = IntStream.range(0, columns.length).map(i -> (int) columns[i]).toArray();
    require(
        ClassScores.listClasses(labels).equals(classes),
        NEIGHBOR_CLASSES + " does not match the classes");
    var scaler =
        new FeatureScaler(
            archive.readVector(DIVISORS, rows.columnCount()),
            archive.readVector(MEAN, rows.columnCount()),
            archive.readVector(GAIN, 1)[0]);
    return NearestNeighborClassifier.of(
        new NearestNeighborClassifier.TrainingRows(scaler, rows),
        labels,
        ExecutionContext.SEQUENTIAL);
  }

  private static NamedArray toArray(String name, FloatMatrix matrix) {
    int columnCount = matrix.columnCount();
    return new NamedArray.Numbers(
        name,
        NpyCodec.DataType.FLOAT32,
        List.of(matrix.rowCount(), columnCount),
        i -> matrix.get((int) (i / columnCount), (int) (i % columnCount)));
  }

  private static NamedArray toArray(String name, float... values) {
    return new NamedArray.Numbers(
        name, NpyCodec.DataType.FLOAT32, List.of(values.length), i -> values[(int) i]);
  }
}
