package org.kernelscope.numeric;

import java.util.Arrays;
import java.util.Optional;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;

/**
 * A program's convention for a bank of kernels: the order of the array's axes, and whether the taps
 * are flipped. An axis order has one letter per axis: K kernels, C channels, H height, W width or
 * length, and 1 for an axis of length one.
 */
public enum KernelLayout implements HasDisplayName {
  KERNELSCOPE("Kernelscope", "W HW KHW KHWC", "W KW KHW KHWC"),
  PYTORCH("PyTorch", "W HW KHW KCHW", "W KW KCW KCHW"),
  KERAS("Keras", "W HW HWK HWCK", "W WK WCK HWCK"),
  SPORCO("SPORCO", "W HW HWK HWCK HWC1K", "W WK WCK WC1K"),
  MATLAB("MATLAB", "W HW HWK HWCK", "W WK WCK HWCK");

  public static final Parameter<Optional<KernelLayout>> PARAMETER =
      Parameter.ofOptional(
          "kernel-layout",
          "Kernel layout",
          "The axis order and flip of a kernel file; from its format, unless set",
          ParameterType.EnumType.of(KernelLayout.class));

  public static final Parameter<Optional<String>> TENSOR =
      Parameter.ofOptional(
          "tensor",
          "Tensor",
          "The array to read from a kernel file that has several",
          new ParameterType.StringType("the name of an array"));

  private final String displayName;
  private final String imageAxisOrders;
  private final String signalAxisOrders;

  KernelLayout(String displayName, String imageAxisOrders, String signalAxisOrders) {
    this.displayName = displayName;
    this.imageAxisOrders = imageAxisOrders;
    this.signalAxisOrders = signalAxisOrders;
  }

  @Override
  public String getDisplayName() {
    return displayName;
  }

  /** True for programs that cross-correlate, whose taps must be reversed for a convolution. */
  public boolean isFlipped() {
    return this == PYTORCH || this == KERAS;
  }

  /** Returns the axis order of an array with {@code rank} axes, if this layout has one. */
  public Optional<String> findAxisOrder(int rank, boolean signals) {
    return Arrays.stream((signals ? signalAxisOrders : imageAxisOrders).split(" "))
        .filter(order -> order.length() == rank)
        .findFirst();
  }
}
