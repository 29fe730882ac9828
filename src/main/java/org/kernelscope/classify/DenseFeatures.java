package org.kernelscope.classify;

import java.util.Random;
import org.kernelscope.classify.baseline.KSvd;
import org.kernelscope.classify.baseline.SparseEncoder;
import org.kernelscope.classify.baseline.SubspaceTransform;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.FloatMatrix;

/** Sparse codes of whole images, after subtracting the one row of {@code mean}. */
record DenseFeatures(PixelFeatures pixels, FloatMatrix mean, SparseEncoder encoder)
    implements FeatureExtractor {

  private static final int DICTIONARY_ITERATIONS = 10;

  /** {@code type} is {@link FeatureType#TL} or {@link FeatureType#DL}. */
  static DenseFeatures fit(
      FeatureType type,
      PixelFeatures pixels,
      ImageStack training,
      Settings settings,
      ExecutionContext context) {
    FloatMatrix signals = pixels.transform(training, context);
    float[] mean = signals.meanRow();
    signals.addToRows(-1, mean);
    SparseEncoder encoder =
        type == FeatureType.TL
            ? SubspaceTransform.fit(
                signals,
                settings.get(ClassifyParameters.COMPONENTS),
                settings.get(ClassifyParameters.TL_MU),
                settings.get(ClassifyParameters.TL_BETA),
                context)
            : KSvd.fit(
                signals,
                settings.get(ClassifyParameters.ATOMS),
                settings.get(ClassifyParameters.ATOMS_USED),
                DICTIONARY_ITERATIONS,
                new Random(settings.get(Parameter.SEED)),
                context);
    return new DenseFeatures(pixels, FloatMatrix.ofRows(mean.length, mean), encoder);
  }

  @Override
  public long featureCount() {
    return encoder.codeLength();
  }

  @Override
  public FloatMatrix transform(ImageStack images, ExecutionContext context) {
    FloatMatrix signals = pixels.transform(images, context);
    signals.addToRows(-1, mean.row(0));
    return encoder.encode(signals, context);
  }
}
