package org.kernelscope.tools;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.data.DatasetLoader;
import org.kernelscope.data.Labels;
import org.kernelscope.data.NpzDatasetWriter;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.source.Annotation;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.LoadReport;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.NaturalOrder;

/**
 * Generates the files in {@code resources/samples}. The arguments are the Fashion-MNIST directory
 * and scikit-image's {@code data} directory.
 */
public final class SampleDatasetGenerator {
  private static final List<String> FASHION_CLASSES =
      List.of(
          "Top",
          "Trouser",
          "Pullover",
          "Dress",
          "Coat",
          "Sandal",
          "Shirt",
          "Sneaker",
          "Bag",
          "Boot");
  private static final int IMAGES_PER_CLASS = 100;
  private static final int SIGNAL_LENGTH = 256;

  private SampleDatasetGenerator() {}

  public static void main(String[] args) {
    Path imageDirectory = Path.of(args[1]);
    writeSample(BuiltInDataset.FASHION, NpyCodec.DataType.UINT8, loadFashion(Path.of(args[0])));
    writeSample(BuiltInDataset.PHOTOS, NpyCodec.DataType.UINT8, loadPhotos(imageDirectory));
    writeSample(BuiltInDataset.TEXTURES, NpyCodec.DataType.UINT8, loadTextures(imageDirectory));
    writeSample(BuiltInDataset.SIGNALS, NpyCodec.DataType.FLOAT32, generateSignals());
  }

  /** The first hundred training images of each class. */
  private static List<LoadedImage> loadFashion(Path directory) {
    try (var workers = WorkerPool.forAllProcessors()) {
      Dataset fullDataset =
          DatasetLoader.open(
              directory.resolve("train-images-idx3-ubyte.gz").toString(),
              Settings.DEFAULTS,
              workers,
              CancellationToken.NEVER,
              ProgressListener.NONE);
      Labels labels = fullDataset.labels().orElseThrow();
      var countsByClass = new int[FASHION_CLASSES.size()];
      List<LoadedImage> items = new ArrayList<>();
      for (int i = 0; i < fullDataset.count(); i++) {
        String label = FASHION_CLASSES.get(labels.of(i));
        if (countsByClass[labels.of(i)]++ < IMAGES_PER_CLASS) {
          items.add(
              createItem(
                  label,
                  countsByClass[labels.of(i)],
                  new FloatImage(
                      fullDataset.images().extent(), 1, fullDataset.images().copyImage(i))));
        }
      }
      return items;
    }
  }

  private static List<LoadedImage> loadPhotos(Path directory) {
    List<LoadedImage> items = new ArrayList<>();
    for (String name : List.of("Camera", "Coffee", "Chelsea")) {
      items.add(new LoadedImage(name, loadGrayImage(directory, name, 256), Annotation.EMPTY));
    }
    return items;
  }

  private static List<LoadedImage> loadTextures(Path directory) {
    List<LoadedImage> items = new ArrayList<>();
    for (String name : List.of("Brick", "Grass", "Gravel")) {
      List<FloatImage> crops =
          loadGrayImage(directory, name, 512).splitIntoTiles(Size2D.square(64));
      IntStream.range(0, crops.size())
          .forEach(i -> items.add(createItem(name, i + 1, crops.get(i))));
    }
    items.sort(
        Comparator.comparing(item -> item.name().replaceAll("\\D", ""), NaturalOrder::compare));
    return items;
  }

  private static List<LoadedImage> generateSignals() {
    var random = new Random(1);
    List<LoadedImage> items = new ArrayList<>();
    for (int number = 1; number <= IMAGES_PER_CLASS; number++) {
      for (String name : List.of("Sine", "Square", "Sawtooth", "Heartbeat")) {
        double period = random.nextDouble(28, 64);
        double phase = random.nextDouble();
        double amplitude = random.nextDouble(0.7, 1.3);
        var values = new float[SIGNAL_LENGTH];
        for (int t = 0; t < values.length; t++) {
          values[t] =
              (float)
                  (amplitude * evaluateWaveform(name, phase + t / period)
                      + 0.12 * random.nextGaussian());
        }
        items.add(
            createItem(name, number, new FloatImage(new Size2D(1, SIGNAL_LENGTH), 1, values)));
      }
    }
    return items;
  }

  private static double evaluateWaveform(String name, double cycles) {
    return switch (name) {
      case "Sine" -> Math.sin(2 * Math.PI * cycles);
      case "Square" -> 0.7 * Math.tanh(8 * Math.sin(2 * Math.PI * cycles));
      case "Sawtooth" -> 2.4 * (cycles % 1 - 0.5);
      default ->
          2.6 * evaluatePulse(cycles, 0.3, 0.035)
              - 0.8 * evaluatePulse(cycles, 0.38, 0.035)
              + 0.7 * evaluatePulse(cycles, 0.7, 0.09)
              - 0.2;
    };
  }

  private static double evaluatePulse(double cycles, double center, double width) {
    return Math.exp(-Math.pow((cycles % 1 - center) / width, 2));
  }

  private static LoadedImage createItem(String label, int number, FloatImage image) {
    return new LoadedImage(
        label + " " + number, image, new Annotation(label, "", DataPartition.UNSTATED));
  }

  /** Values from 0 to 255. */
  private static FloatImage loadGrayImage(Path directory, String name, int side) {
    Dataset dataset =
        DatasetFixtures.open(
            directory.resolve(name.toLowerCase(Locale.ROOT) + ".png"),
            "colour=false",
            "resize=" + side);
    float[] values = dataset.images().copyImage(0);
    for (int i = 0; i < values.length; i++) {
      values[i] *= 255;
    }
    return new FloatImage(Size2D.square(side), 1, values);
  }

  private static void writeSample(
      BuiltInDataset sample, NpyCodec.DataType type, List<LoadedImage> items) {
    Dataset dataset =
        new Dataset(
            sample.title(), items, items, Settings.DEFAULTS, LoadReport.of(FASHION_CLASSES));
    AtomicFileWriter.write(
        Path.of("resources", "samples", sample.fileName()),
        out ->
            NpzDatasetWriter.write(
                out, dataset, dataset::getPartition, type, Deflater.BEST_COMPRESSION));
  }
}
