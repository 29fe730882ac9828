package org.kernelscope.experiment.evaluation;

import java.util.List;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.transform.KernelBank;

/**
 * One method's predictions on the test set of one split.
 *
 * @param method the display name of its features and classifier
 * @param banks the current kernels that were scored, by layer; empty for a method of a comparison
 */
public record TestRecord(
    DatasetReference data,
    Settings settings,
    String method,
    List<KernelBank> banks,
    List<String> classNames,
    TestResult result) {
  public TestRecord {
    banks = List.copyOf(banks);
    classNames = List.copyOf(classNames);
  }
}
