package org.kernelscope.data.format;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kernelscope.data.source.SizeLimits;

/**
 * An array of real numbers with any number of axes.
 *
 * @param fromMatlab whether MATLAB's conventions apply: column-major flattening and 1-based indices
 */
public record NdArray(
    String name, List<StridedAxis> axes, ElementAccessor values, boolean fromMatlab)
    implements Variable {

  /** An axis's length, and the distance between neighbours along it in the stored order. */
  public record StridedAxis(int size, long stride) {
    public static final StridedAxis SINGLETON = new StridedAxis(1, 0);
  }

  /** The last axis changes fastest. */
  public static NdArray rowMajor(String name, int[] shape, ElementAccessor values) {
    return new NdArray(
        name,
        computeStrides(IntStream.of(shape).boxed().toList().reversed()).reversed(),
        values,
        false);
  }

  /** The first axis changes fastest. */
  static NdArray columnMajor(String name, int[] shape, ElementAccessor values, boolean fromMatlab) {
    return new NdArray(
        name, computeStrides(IntStream.of(shape).boxed().toList()), values, fromMatlab);
  }

  /** The values in an array of a given shape, which may be too many for a long. */
  public static double countElements(int[] shape) {
    return IntStream.of(shape).asDoubleStream().reduce(1, (product, size) -> product * size);
  }

  /** A number as a label: 3 rather than 3.0, and 0.1 also where it was stored as a float. */
  public static String formatLabel(double value) {
    if (!Double.isFinite(value)) {
      return "";
    }
    if (value == Math.rint(value) && Math.abs(value) < 1e18) {
      return Long.toString((long) value);
    }
    return value == (float) value ? Float.toString((float) value) : Double.toString(value);
  }

  public int[] shape() {
    return axes.stream().mapToInt(StridedAxis::size).toArray();
  }

  public long countElements() {
    return (long) countElements(shape());
  }

  /** The axes that are longer than 1. */
  public List<StridedAxis> getNonSingletonAxes() {
    return axes.stream().filter(axis -> axis.size() > 1).toList();
  }

  /** Every value, with the last axis changing fastest. */
  public double[] toRowMajor() {
    SizeLimits.checkLimit(
        name, (double) countElements(), SizeLimits.MAX_VALUES_PER_IMAGE, "values");
    var elements = new double[(int) countElements()];
    for (int i = 0; i < elements.length; i++) {
      long index = 0;
      int remainder = i;
      for (int axis = axes.size() - 1; axis >= 0; axis--) {
        index += remainder % axes.get(axis).size() * axes.get(axis).stride();
        remainder /= axes.get(axis).size();
      }
      elements[i] = values.get(index);
    }
    return elements;
  }

  String formatShape() {
    return axes.isEmpty()
        ? "1"
        : axes.stream().map(axis -> String.valueOf(axis.size())).collect(Collectors.joining(" × "));
  }

  private static List<StridedAxis> computeStrides(List<Integer> fastestFirst) {
    List<StridedAxis> axes = new ArrayList<>();
    long stride = 1;
    for (int size : fastestFirst) {
      axes.add(new StridedAxis(size, stride));
      stride *= size;
    }
    return List.copyOf(axes);
  }
}
