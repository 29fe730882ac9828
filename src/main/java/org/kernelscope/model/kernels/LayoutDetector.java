package org.kernelscope.model.kernels;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.core.Size2D;
import org.kernelscope.model.kernels.tensor.KernelTensor;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.KernelLayout;

/**
 * Decides whether a plain array has its file format's default layout: MATLAB's in a MAT file, and
 * Kernelscope's in any. It has if no other axis order gives kernels that are more plausible.
 */
final class LayoutDetector {
  /** A reading whose kernels are this much closer to square than the default's is a rival. */
  private static final double ASPECT_RATIO_MARGIN = 1.5;

  private LayoutDetector() {}

  /** {@code readings} are those of one tensor that fit {@code images}. */
  static Optional<KernelReading> findDefaultReading(
      List<KernelReading> readings, Optional<ImageStack> images) {
    boolean signals = images.filter(ImageStack::isOneDimensional).isPresent();
    return Stream.of(KernelLayout.MATLAB, KernelLayout.KERNELSCOPE)
        .flatMap(layout -> readings.stream().filter(reading -> reading.layout() == layout))
        .filter(reading ->
            reading.layout() == KernelLayout.KERNELSCOPE || isFromMatlab(reading.tensor()))
        .filter(reading ->
            (signals || hasOneRow(reading))
                ? isPlausibleForSignals(reading)
                : readings.stream().noneMatch(other -> isRival(other, reading)))
        .findFirst();
  }

  private static boolean hasOneRow(KernelReading reading) {
    return reading.layout() == KernelLayout.KERNELSCOPE
        && reading.tensor().rank() == 3
        && reading.shape().size().height() == 1;
  }

  /**
   * (kernels, 1, length) is also the shape of PyTorch's Conv1d and, reversed, of Keras's. Their
   * weights are float32, whereas Kernelscope's documented format is float64. In a matrix, the
   * longer axis is taken for the length.
   */
  private static boolean isPlausibleForSignals(KernelReading reading) {
    return switch (reading.tensor().rank()) {
      case 2 -> reading.shape().count() < reading.shape().size().width();
      case 3 -> reading.layout() == KernelLayout.KERNELSCOPE && !isSinglePrecision(reading);
      default -> true;
    };
  }

  /** Values such as 1 or −0.25 are exact in every type, so they are no evidence. */
  private static boolean isSinglePrecision(KernelReading reading) {
    boolean exceedsHalfPrecision = false;
    for (double tap : reading.toBank().toArray()) {
      if (tap != (float) tap) {
        return false;
      }
      exceedsHalfPrecision |= tap != Float.float16ToFloat(Float.floatToFloat16((float) tap));
    }
    return exceedsHalfPrecision;
  }

  private static boolean isRival(KernelReading other, KernelReading reading) {
    if (other.axisOrder().equals(reading.axisOrder())
        || other.tensor().rank() < 3
        || !other.axisOrder().contains("H")) {
      return false;
    }
    double otherRatio = computeAspectRatio(other.shape().size());
    double ratio = computeAspectRatio(reading.shape().size());
    // A MAT file has two default layouts, so neither gets the benefit of the margin.
    boolean isRectangularMat = ratio > 1 && isFromMatlab(reading.tensor());
    return otherRatio == 1
        || otherRatio <= ratio * (isRectangularMat ? ASPECT_RATIO_MARGIN : 1 / ASPECT_RATIO_MARGIN);
  }

  private static boolean isFromMatlab(KernelTensor tensor) {
    return tensor.loader().get().fromMatlab();
  }

  private static double computeAspectRatio(Size2D size) {
    return (double) Math.max(size.height(), size.width()) / Math.min(size.height(), size.width());
  }
}
