package org.kernelscope.model.kernels;

import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;

/** The kernel files that {@code generate.py} wrote with PyTorch, Keras, ONNX and SciPy. */
public final class KernelFixtures {
  private KernelFixtures() {}

  public static Path getPath(String name) {
    return Path.of(
        URI.create(Objects.requireNonNull(KernelFixtures.class.getResource(name)).toString()));
  }
}
