package org.kernelscope.transform.stack;

/**
 * One kernel of a stack.
 *
 * @param layer the layer's number, from 1
 * @param index the kernel's index in that layer's bank, from 0
 */
public record KernelId(int layer, int index) {
  /** As in "kernel 3" or "kernel 15 of layer 2", counting from 1. */
  public String describe() {
    return "kernel " + (index + 1) + (layer == 1 ? "" : " of layer " + layer);
  }
}
