package org.kernelscope.classify;

import static org.kernelscope.core.parameters.Effect.INVALIDATES_BASELINES;

import java.util.List;
import java.util.Optional;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.transform.TransformPreset;
import org.kernelscope.transform.stack.KernelMask;

/** The parameters of the read-outs, the classifiers and the baseline methods. */
public final class ClassifyParameters {
  /** How a bank's responses become features. */
  public enum ReadoutKind {
    POOLED,
    CODES
  }

  public static final Parameter<ReadoutKind> READOUT =
      new Parameter<>(
              "readout",
              "",
              "Read-out",
              "Codes are the paper’s features; pooled ones tolerate shifts and lighting",
              ParameterType.EnumType.of(ReadoutKind.class),
              ReadoutKind.POOLED)
          .withEffects(INVALIDATES_BASELINES);
  public static final Parameter<Optional<Integer>> CELL =
      Parameter.ofOptional(
              "cell",
              "Cell size",
              "Pixels pooled along a side; the image’s own size ignores position",
              new ParameterType.IntegerType(2, 100_000_000))
          .withEffects(INVALIDATES_BASELINES);
  public static final Parameter<Boolean> UNIT_RESPONSE =
      new Parameter<>(
              "unit-response",
              "",
              "Unit response",
              "Scales each kernel to a unit mean-square response before the pooled read-out",
              new ParameterType.BooleanType(),
              true)
          .withEffects(INVALIDATES_BASELINES);
  public static final Parameter<Double> ENERGY =
      new Parameter<>(
              "energy",
              "",
              "Energy weight",
              "Adds each kernel’s log energy to the pooled read-out; higher suits textures",
              new ParameterType.DoubleType(0, 1000, 0.01, 10),
              0.3)
          .withEffects(INVALIDATES_BASELINES);
  public static final Parameter<Boolean> AUGMENT =
      new Parameter<>(
              "augment",
              "",
              "Augment",
              "With the pooled read-out and at most "
                  + ShiftAugmentation.MAX_IMAGES
                  + " training images, gives every method slightly shifted copies and equalises its features",
              new ParameterType.BooleanType(),
              true)
          .withEffects(INVALIDATES_BASELINES);
  public static final Parameter<ClassifierType> CLASSIFIER =
      new Parameter<>(
              "classifier",
              "",
              "Classifier",
              "Turns features into classes",
              new ParameterType.EnumType<>(ClassifierType.GENERAL_PURPOSE),
              ClassifierType.RIDGE)
          .withEffects(INVALIDATES_BASELINES);
  public static final Parameter<Double> SVM_C =
      new Parameter<>(
              "svm-c",
              "C",
              "SVM penalty",
              "Lower tolerates more training errors",
              new ParameterType.DoubleType(1e-4, 1e5, 0.1, 1000),
              100.0)
          .withEffects(INVALIDATES_BASELINES);
  public static final Parameter<Optional<Double>> RIDGE =
      Parameter.ofOptional(
              "ridge",
              "Ridge weight",
              "Higher suits noisy classes; chosen from the training images, unless set",
              new ParameterType.DoubleType(1e-4, 1e6, 0.001, 100))
          .withEffects(INVALIDATES_BASELINES);
  public static final Parameter<Integer> COMPONENTS =
      new Parameter<>(
          "components",
          "",
          "Components",
          "The transform is dense on this many principal components, and scales the rest",
          new ParameterType.IntegerType(1, 512),
          128);
  public static final Parameter<Double> TL_MU =
      new Parameter<>(
          "tl-mu",
          "",
          "Transform decay",
          "Lower whitens the dense transform’s features more",
          new ParameterType.DoubleType(1e-4, 1e4, 0.01, 100),
          1.0);
  public static final Parameter<Double> TL_BETA =
      new Parameter<>(
          "tl-beta",
          "",
          "Transform threshold",
          "Dense responses below this become zero",
          new ParameterType.DoubleType(0, 100, 0.01, 10),
          0.1);
  public static final Parameter<Integer> ATOMS =
      new Parameter<>(
          "atoms",
          "",
          "Atoms",
          "The size of the K-SVD dictionary, at most",
          new ParameterType.IntegerType(1, 4096),
          512);
  public static final Parameter<Integer> ATOMS_USED =
      new Parameter<>(
          "atoms-used",
          "τ",
          "Atoms per image",
          "The most atoms that code one image",
          new ParameterType.IntegerType(1, 512),
          32);
  public static final Parameter<Integer> EPOCHS =
      new Parameter<>(
          "epochs",
          "",
          "Epochs",
          "The network’s passes over the training images",
          new ParameterType.IntegerType(1, 10_000),
          30);
  public static final Parameter<Double> LEARNING_RATE =
      new Parameter<>(
          "learning-rate",
          "",
          "Learning rate",
          "The length of the network’s steps",
          new ParameterType.DoubleType(1e-7, 0.1, 1e-5, 0.1),
          0.001);
  public static final Parameter<Double> DROPOUT =
      new Parameter<>(
          "dropout",
          "",
          "Dropout",
          "The fraction of the network’s features set to zero in training",
          new ParameterType.DoubleType(0, 0.95, 0.05, 0.95),
          0.5);

  /** The parameters that affect the score of a kernel bank. */
  public static final List<Parameter<?>> SCORING_PARAMETERS =
      List.of(READOUT, CELL, ENERGY, UNIT_RESPONSE, AUGMENT, SVM_C, RIDGE);

  /** The parameters of the dense transform, K-SVD and the network. */
  public static final List<Parameter<?>> BASELINE_PARAMETERS =
      List.of(COMPONENTS, TL_MU, TL_BETA, ATOMS, ATOMS_USED, EPOCHS, LEARNING_RATE, DROPOUT);

  private ClassifyParameters() {}

  /** As in "codes", "pooled" or "pooled, cell size 8". */
  public static String describeReadout(Settings settings) {
    return settings.toText(READOUT)
        + settings
            .get(CELL)
            .filter(_ -> settings.get(READOUT) == ReadoutKind.POOLED)
            .map(size -> ", cell size " + size)
            .orElse("");
  }

  /** Applies a preset of the learner, with the read-out that belongs to it. */
  public static Settings withPreset(Settings settings, TransformPreset preset) {
    return preset
        .applyTo(KernelMask.clear(settings))
        .with(READOUT, preset == TransformPreset.PAPER ? ReadoutKind.CODES : ReadoutKind.POOLED);
  }
}
