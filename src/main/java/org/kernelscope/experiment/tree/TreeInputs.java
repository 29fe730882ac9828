package org.kernelscope.experiment.tree;

import java.util.Optional;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.KernelBank;

/** The inputs of a tree run besides its settings: a dataset's images and a learned bank. */
public record TreeInputs(Optional<ImageStack> images, Optional<KernelBank> bank) {
  public static final TreeInputs NONE = new TreeInputs(Optional.empty(), Optional.empty());
}
