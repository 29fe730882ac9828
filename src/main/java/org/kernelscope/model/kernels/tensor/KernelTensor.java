package org.kernelscope.model.kernels.tensor;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.numeric.KernelLayout;

/**
 * An array in a kernel file. Its values are decoded on demand, since a model has many large ones.
 *
 * @param name the name in the file
 * @param shape the axis lengths
 * @param layout the layout, if the format or the name determines it
 * @param notes sentences about properties of the layer that an imported bank does not have
 * @param loader decodes the values, or throws an {@code InvalidInputException}
 */
public record KernelTensor(
    String name,
    List<Integer> shape,
    Optional<KernelLayout> layout,
    List<String> notes,
    Supplier<NdArray> loader) {
  private static final Pattern PYTORCH_NAME = Pattern.compile("(.*\\.)?weight");
  private static final Pattern KERAS_NAME =
      Pattern.compile(".*[/.](\\w+_)?kernel(:0)?|(.*/)?_?layers?[^/]*/.*/vars/\\d+");

  static KernelTensor of(NdArray array, Optional<KernelLayout> layout) {
    return new KernelTensor(
        array.name(), IntStream.of(array.shape()).boxed().toList(), layout, List.of(), () -> array);
  }

  /** Recognises the parameter names of PyTorch's state dictionaries and Keras's weight files. */
  static Optional<KernelLayout> findLayoutFromName(String name) {
    if (PYTORCH_NAME.matcher(name).matches()) {
      return Optional.of(KernelLayout.PYTORCH);
    }
    return Optional.of(KernelLayout.KERAS).filter(_ -> KERAS_NAME.matcher(name).matches());
  }

  /** {@return the number of axes} */
  public int rank() {
    return shape.size();
  }

  /** {@return the name and the shape, as in "conv1.weight (16, 3, 3, 3)"} */
  public String describe() {
    return name + " " + formatShape();
  }

  /** {@return the shape, as in "(16, 3, 3, 3)"} */
  public String formatShape() {
    return shape.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
  }
}
