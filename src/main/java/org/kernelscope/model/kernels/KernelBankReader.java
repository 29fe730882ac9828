package org.kernelscope.model.kernels;

import java.util.Arrays;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.NpyArray;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;

/** A bank as a NumPy array of (kernels, height, width), with channels last if there are several. */
public final class KernelBankReader {
  private KernelBankReader() {}

  /**
   * Returns the dimensions of a bank as an array.
   *
   * @param shape the shape of the bank
   * @return (kernels, height, width), followed by channels if there are several
   */
  public static int[] getArrayShape(BankShape shape) {
    int[] dimensions = {
      shape.count(), shape.size().height(), shape.size().width(), shape.channels()
    };
    return Arrays.copyOf(dimensions, shape.channels() == 1 ? 3 : 4);
  }

  /**
   * Converts an array to a bank.
   *
   * @param name the name of the array in error messages
   * @param array the taps
   * @param signals whether a 2-D array is (kernels, length) rather than one kernel
   * @return the kernels
   * @throws InvalidInputException if the array has another rank, is empty or is not finite
   */
  public static KernelBank of(String name, NpyArray array, boolean signals) {
    int[] dimensions = array.shape();
    BankShape shape =
        switch (dimensions.length) {
          case 2 ->
              signals
                  ? new BankShape(dimensions[0], new Size2D(1, dimensions[1]), 1)
                  : new BankShape(1, new Size2D(dimensions[0], dimensions[1]), 1);
          case 3, 4 ->
              new BankShape(
                  dimensions[0],
                  new Size2D(dimensions[1], dimensions[2]),
                  dimensions.length == 4 ? dimensions[3] : 1);
          default ->
              throw new InvalidInputException(
                  "%s has %s, but kernels need (kernels, height, width) or (kernels, height, width, channels)."
                      .formatted(name, NumberFormats.formatCount(dimensions.length, "dimension")));
        };
    double[] taps = array.values();
    if (taps.length == 0
        || !Arrays.stream(taps).allMatch(tap -> Math.abs(tap) <= Float.MAX_VALUE)) {
      throw new InvalidInputException(
          name + " is empty, or holds values that are NaN, infinite or far too large.");
    }
    return new KernelBank(shape, taps);
  }
}
