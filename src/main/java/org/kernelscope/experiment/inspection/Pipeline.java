package org.kernelscope.experiment.inspection;

import java.util.ArrayList;
import java.util.List;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.stack.LayerStack;
import org.kernelscope.transform.stack.Pooling;
import org.kernelscope.transform.stack.StackLayer;

/** The stages of a run from its input to its classifier, with the shape of each for one image. */
public record Pipeline(int depth, List<Stage> stages) {
  /**
   * One stage. The stage at index n, for n from 1 to the depth, is layer n.
   *
   * @param shape the shape of its result
   * @param details short phrases on what it does
   */
  public record Stage(String title, String shape, List<String> details) {}

  /** Unlabelled data has no classifier. {@code scoring} has the read-out and the classifier. */
  public static Pipeline of(TransformRun run, Settings scoring, ExecutionContext context) {
    ImageStack images = run.training().preparedImages().images();
    LayerStack stack =
        LayerStack.fit(
            run.stack().listEnabledBanks(),
            run.training().preparedImages(),
            run.settings(),
            context);
    List<Stage> stages = new ArrayList<>();
    stages.add(
        new Stage(
            "Input",
            formatShape(images.extent(), images.channels()),
            List.of(
                NumberFormats.formatCount(
                    images.count(), images.isOneDimensional() ? "signal" : "image"))));
    for (int number = 1; number <= stack.depth(); number++) {
      stages.add(describeLayer(stack, number));
    }
    // The feature count does not depend on the images, so one is enough.
    long featureCount = KernelFeatures.of(stack, images.select(0), scoring, context).featureCount();
    stages.add(
        new Stage(
            "Features",
            NumberFormats.formatInteger(featureCount),
            List.of(
                ClassifyParameters.describeReadout(scoring),
                stack.depth() == 1 ? "from layer 1" : "from all layers")));
    run.training()
        .dataset()
        .labels()
        .ifPresent(labels ->
            stages.add(
                new Stage(
                    scoring.get(ClassifyParameters.CLASSIFIER).getDisplayName(),
                    labels.classes().size()
                        + (labels.classes().size() == 1 ? " class" : " classes"),
                    List.of("classifier"))));
    return new Pipeline(stack.depth(), List.copyOf(stages));
  }

  static String formatField(Size2D field) {
    return field.height() == 1
        ? NumberFormats.formatCount(field.width(), "sample")
        : field + " pixels";
  }

  private static Stage describeLayer(LayerStack stack, int number) {
    StackLayer layer = stack.getLayer(number);
    BankShape shape = layer.shape();
    List<String> details = new ArrayList<>();
    details.add(shape.count() + " of " + formatShape(shape.size(), shape.channels()));
    details.add("field " + formatShape(stack.getReceptiveField(number, 0, 0).extent(), 1));
    if (number < stack.depth()) {
      Pooling output = layer.outputPooling();
      details.add("passes on " + formatShape(output.outputSize(), output.mapCount()));
    }
    return new Stage(
        "Layer " + number, formatShape(layer.inputSize(), shape.count()), List.copyOf(details));
  }

  private static String formatShape(Size2D size, int channels) {
    return (size.height() == 1 ? NumberFormats.formatInteger(size.width()) : size.toString())
        + (channels > 1 ? " × " + channels : "");
  }
}
