package org.kernelscope.tree;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.kernelscope.numeric.stencil.DoubleArrayOps;
import org.kernelscope.numeric.stencil.Offset;

/** An edge's immutable sparse kernel. Only its taps are stored, so it cannot leave its support. */
public final class SparseKernel {
  private final List<Offset> support;
  private final Offset radius;
  private final double[] weights;

  /** Copies the weights, one for each offset. */
  public SparseKernel(List<Offset> support, double[] weights) {
    this(List.copyOf(support), Offset.radiusOf(support), weights.clone());
  }

  private SparseKernel(List<Offset> support, Offset radius, double[] weights) {
    if (weights.length != support.size()) {
      throw new IllegalArgumentException(weights.length + " weights for " + support.size());
    }
    this.support = support;
    this.radius = radius;
    this.weights = weights;
  }

  /** One at the tap nearest the origin, and zero at the others. */
  public static SparseKernel impulse(List<Offset> support) {
    double[] weights = new double[support.size()];
    Comparator<Offset> distance =
        Comparator.comparingInt(tap -> Math.abs(tap.row()) + Math.abs(tap.column()));
    weights[support.indexOf(Collections.min(support, distance))] = 1;
    return new SparseKernel(support, weights);
  }

  public List<Offset> support() {
    return support;
  }

  public Offset radius() {
    return radius;
  }

  public int tapCount() {
    return weights.length;
  }

  public double[] weights() {
    return weights.clone();
  }

  public double norm() {
    return Math.sqrt(DoubleArrayOps.dot(weights, weights));
  }

  public SparseKernel withWeights(double[] newWeights) {
    return new SparseKernel(support, radius, newWeights.clone());
  }

  public SparseKernel times(double factor) {
    return new SparseKernel(support, radius, DoubleArrayOps.scaled(factor, weights));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof SparseKernel kernel
        && Arrays.equals(weights, kernel.weights)
        && support.equals(kernel.support);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(weights);
  }
}
