package org.kernelscope.experiment.learner;

import java.util.Optional;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.transform.KernelBank;

/**
 * The inputs that all cells of a sweep share.
 *
 * @param reference identifies {@code dataset}; both are empty if no cell needs one
 * @param bank the kernels that a tree can take as its target
 */
public record SweepInputs(
    Optional<DatasetReference> reference, Optional<Dataset> dataset, Optional<KernelBank> bank) {

  Settings getDataOptions() {
    return reference.map(DatasetReference::options).orElse(Settings.DEFAULTS);
  }
}
