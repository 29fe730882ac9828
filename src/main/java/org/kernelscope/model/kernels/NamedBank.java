package org.kernelscope.model.kernels;

import org.kernelscope.core.error.InvalidInputException;

/**
 * Imported kernels, with the name of their run or of their row in a comparison.
 *
 * @param name the name to display
 * @param kernels the bank, and the images that it was trained on if they are known
 */
public record NamedBank(String name, InitialKernels kernels) {
  /**
   * Strips and validates the name.
   *
   * @param name the name to display
   * @param kernels the bank
   * @throws InvalidInputException if {@code name} is blank or has a control character
   */
  public NamedBank {
    name = name.strip();
    if (name.isEmpty() || name.chars().anyMatch(Character::isISOControl)) {
      throw new InvalidInputException("A bank’s name must be one line of text, and not empty.");
    }
  }
}
