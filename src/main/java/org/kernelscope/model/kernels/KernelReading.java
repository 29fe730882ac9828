package org.kernelscope.model.kernels;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.data.source.SizeLimits;
import org.kernelscope.model.kernels.tensor.KernelTensor;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.KernelLayout;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;

/**
 * One interpretation of a tensor as a bank.
 *
 * @param tensor the array
 * @param layout the convention in which it is read
 * @param axisOrder the meaning of each axis, in the letters of {@link KernelLayout}
 */
public record KernelReading(KernelTensor tensor, KernelLayout layout, String axisOrder) {
  private static final String BANK_AXIS_ORDER = "KHWC";

  /**
   * Interprets a tensor in a layout. Three axes can be 1-D kernels with channels or 2-D kernels
   * without: a network's layer is the former, and otherwise the data or the layout decides.
   */
  static Optional<KernelReading> of(
      KernelTensor tensor, KernelLayout layout, Optional<ImageStack> images) {
    boolean isNetworkLayer = layout.isFlipped() && tensor.layout().equals(Optional.of(layout));
    boolean signals =
        isNetworkLayer
            || images
                .map(ImageStack::isOneDimensional)
                .orElse(tensor.rank() == 2 ? layout == KernelLayout.SPORCO : layout.isFlipped());
    return layout
        .findAxisOrder(tensor.rank(), signals)
        .map(order -> new KernelReading(tensor, layout, order))
        .filter(reading -> reading.getAxisLength('1') == 1);
  }

  /** {@return the count, size and channels of the bank} */
  public BankShape shape() {
    return new BankShape(
        getAxisLength('K'), new Size2D(getAxisLength('H'), getAxisLength('W')), getAxisLength('C'));
  }

  /**
   * Tests whether the bank can be applied to data.
   *
   * @param images the data, if there is any
   * @return false if the channel counts differ or the kernels are larger than the images
   */
  public boolean fitsData(Optional<ImageStack> images) {
    return images.map(shape()::fitsImages).orElse(true);
  }

  /**
   * Decodes the taps, in Kernelscope's axis order and flipped for a convolution.
   *
   * @return the bank
   * @throws InvalidInputException if the values are damaged, not finite or too many
   */
  public KernelBank toBank() {
    double[] taps;
    try {
      NdArray stored = tensor.loader().get();
      SizeLimits.requireArray(tensor.name(), NdArray.countElements(stored.shape()), 24);
      taps = reorderAxes(stored).toRowMajor();
    } catch (RuntimeException e) {
      throw ReadErrors.wrapFailure(tensor.name(), e);
    }
    if (!Arrays.stream(taps).allMatch(tap -> Math.abs(tap) <= Float.MAX_VALUE)) {
      throw new InvalidInputException(
          tensor.name() + " holds values that are NaN, infinite or far too large.");
    }
    return new KernelBank(shape(), taps);
  }

  /** {@return the shape, as in "16 kernels of 3 × 3 in 3 channels"} */
  public String describeShape() {
    BankShape shape = shape();
    return NumberFormats.formatCount(shape.count(), "kernel")
        + " of "
        + shape.size()
        + (shape.channels() == 1
            ? ""
            : " in " + NumberFormats.formatCount(shape.channels(), "channel"));
  }

  /** {@return the axes and the flip, as in "(kernels, channels, height, width), flipped"} */
  public String describeAxes() {
    return axisOrder
            .chars()
            .mapToObj(axis ->
                switch (axis) {
                  case 'K' -> "kernels";
                  case 'C' -> "channels";
                  case 'H' -> "height";
                  case 'W' -> axisOrder.contains("H") ? "width" : "length";
                  default -> "1";
                })
            .collect(Collectors.joining(", ", "(", ")"))
        + (layout.isFlipped() ? ", flipped" : "");
  }

  private int getAxisLength(char axis) {
    int index = axisOrder.indexOf(axis);
    return index < 0 ? 1 : tensor.shape().get(index);
  }

  /** Returns a view with the bank's axis order. A flipped axis has a negative stride. */
  private NdArray reorderAxes(NdArray stored) {
    List<NdArray.StridedAxis> axes =
        BANK_AXIS_ORDER
            .chars()
            .mapToObj(axis -> {
              int index = axisOrder.indexOf(axis);
              var source = index < 0 ? NdArray.StridedAxis.SINGLETON : stored.axes().get(index);
              boolean isReversed = layout.isFlipped() && (axis == 'H' || axis == 'W');
              return new NdArray.StridedAxis(
                  source.size(), (isReversed ? -1 : 1) * source.stride());
            })
            .toList();
    long origin = axes.stream().mapToLong(a -> Math.max(0, -a.stride()) * (a.size() - 1)).sum();
    return new NdArray(stored.name(), axes, i -> stored.values().get(origin + i), false);
  }
}
