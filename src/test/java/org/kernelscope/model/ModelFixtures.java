package org.kernelscope.model;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.models.ModelTraining;
import org.kernelscope.api.models.PredictionReport;
import org.kernelscope.api.models.Predictor;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.model.kernels.NamedArray;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.TransformFixtures;

/** Small labelled datasets, and models of them. */
public final class ModelFixtures {
  public static final List<String> CLASS_NAMES = List.of("coarse", "fine", "medium");
  public static final ExecutionContext CONTEXT =
      new ExecutionContext(TransformFixtures.WORKERS, CancellationToken.NEVER);

  private ModelFixtures() {}

  /** Noisy waves of 8-bit levels, whose frequency gives the class {@code index % 3}. */
  public static ImageStack createImages(int count, Size2D size, int channels, int seed) {
    var random = new Random(seed);
    var images = new float[count][(int) size.area() * channels];
    for (int image = 0; image < count; image++) {
      double frequency = List.of(0.5, 2.4, 1.3).get(image % 3);
      double phase = 6 * random.nextDouble();
      for (int i = 0; i < images[image].length; i++) {
        int row = i / channels / size.width();
        int column = i / channels % size.width();
        images[image][i] =
            Math.round(
                110
                    + 90 * StrictMath.sin(phase + i % channels + frequency * (column + 0.3 * row))
                    + random.nextInt(40));
      }
    }
    return ImageStack.wrap(size, channels, images);
  }

  /** Writes (count, height, width, channels) with each value multiplied by {@code factor}. */
  public static Path writeImages(Path file, ImageStack images, double factor) {
    ArrayWriter.write(file, List.of(toArray(images, factor)));
    return file;
  }

  /** Writes a .npz file whose labels repeat {@code classNames}. */
  public static Path writeLabeled(Path file, ImageStack images, List<String> classNames) {
    ArrayWriter.write(
        file,
        List.of(
            toArray(images, 1),
            new NamedArray.Strings(
                "labels",
                IntStream.range(0, images.count())
                    .mapToObj(i -> classNames.get(i % classNames.size()))
                    .toList())));
    return file;
  }

  /** Trains for two iterations. Options are written as "key=value". */
  public static TrainedModel train(Path file, Settings dataOptions, String... options) {
    Map<String, String> texts =
        new HashMap<>(
            Map.of(
                "kernels",
                "4",
                "iterations",
                "2",
                "layer2-kernels",
                "5",
                "layer2-iterations",
                "2"));
    Stream.of(options)
        .filter(option -> !option.isEmpty())
        .forEach(option -> texts.put(option.split("=", 2)[0], option.split("=", 2)[1]));
    var training =
        new ModelTraining(
            DataSource.open(file.toString(), dataOptions, CONTEXT, ProgressListener.NONE), CONTEXT);
    return training.train(
        training.resolveSplit(),
        SettingsCodec.read(texts, ComparisonRecord.PARAMETERS),
        Optional.empty(),
        ProgressListener.NONE);
  }

  /** Trains on 18 images from {@link #createImages}, which it writes to {@code directory}. */
  public static TrainedModel train(Path directory, Size2D size, int channels, String... options) {
    return train(
        writeLabeled(
            directory.resolve("training.npz"), createImages(18, size, channels, 1), CLASS_NAMES),
        Settings.DEFAULTS,
        options);
  }

  /** The scores and classes of every image of a source, and its report. */
  public record Predictions(List<float[]> scores, List<String> classes, PredictionReport report) {}

  public static Predictions predict(TrainedModel model, Path source) {
    return predict(model, source, model.preprocessing().options());
  }

  public static Predictions predict(TrainedModel model, Path source, Settings options) {
    List<float[]> scores = new ArrayList<>();
    List<String> classes = new ArrayList<>();
    PredictionReport report =
        new Predictor(model, CONTEXT)
            .predict(
                List.of(source.toString()),
                options,
                ProgressListener.NONE,
                batch -> {
                  IntStream.range(0, batch.items().size())
                      .forEach(i -> scores.add(batch.scores().row(i)));
                  classes.addAll(batch.predictions());
                });
    return new Predictions(scores, classes, report);
  }

  /** Writes one 8-bit grey image. */
  public static Path writePng(Path file, ImageStack images, int index) throws IOException {
    var image = new BufferedImage(images.width(), images.height(), BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setPixels(0, 0, images.width(), images.height(), images.copyImage(index));
    Files.createDirectories(file.getParent());
    ImageIO.write(image, "png", file.toFile());
    return file;
  }

  private static NamedArray toArray(ImageStack images, double factor) {
    float[][] values =
        IntStream.range(0, images.count()).mapToObj(images::copyImage).toArray(float[][]::new);
    int length = values[0].length;
    return new NamedArray.Numbers(
        "images",
        NpyCodec.DataType.FLOAT32,
        List.of(images.count(), images.height(), images.width(), images.channels()),
        i -> factor * values[(int) (i / length)][(int) (i % length)]);
  }
}
