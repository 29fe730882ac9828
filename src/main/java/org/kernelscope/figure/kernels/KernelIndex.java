package org.kernelscope.figure.kernels;

/**
 * The zero-based hit target shared by all views of one kernel, so that they are selected together.
 */
public record KernelIndex(int index) {
  public static final KernelIndex NONE = new KernelIndex(-1);
}
