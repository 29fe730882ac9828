package org.kernelscope.experiment.inspection;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.experiment.evaluation.PairedDifference;
import org.kernelscope.transform.stack.KernelId;
import org.kernelscope.transform.stack.KernelMask;

/**
 * What is known so far of the importance of one layer's kernels.
 *
 * @param wholeScore the validation score with every kernel enabled
 * @param changes for each kernel, the accuracy without it minus that of {@code wholeScore}
 * @param ranking the most important kernel first; empty until every kernel is measured
 * @param maskedScore the validation score without the kernels of {@code mask}
 * @param nestedScore from {@link KernelAblation#scoreNested}, if {@link #isPrunedByRanking}
 */
public record ImportanceReport(
    int layer,
    KernelMask mask,
    ClassificationResult wholeScore,
    List<Optional<PairedDifference>> changes,
    List<KernelId> ranking,
    ClassificationResult maskedScore,
    Optional<ClassificationResult> nestedScore) {

  /** Measures {@code kernel} and the score under {@code mask}, and reports any cached results. */
  public static ImportanceReport measureKernel(
      KernelAblation ablation, KernelId kernel, KernelMask mask, ExecutionContext context) {
    ablation.measureChange(kernel, context);
    int layer = kernel.layer();
    List<Optional<PairedDifference>> changes =
        IntStream.range(0, ablation.getKernelCount(layer))
            .mapToObj(index -> ablation.findChange(new KernelId(layer, index)))
            .toList();
    boolean isComplete = changes.size() == 1 || changes.stream().allMatch(Optional::isPresent);
    return new ImportanceReport(
        layer,
        mask,
        ablation.score(KernelMask.NONE, context),
        changes,
        isComplete ? ablation.rankKernels(layer, context) : List.of(),
        ablation.score(mask, context),
        Optional.empty());
  }

  /**
   * Measures every kernel of a layer, starting with {@code first}.
   *
   * @param listener receives the partial report after each kernel that was not cached
   */
  public static ImportanceReport measureLayer(
      KernelAblation ablation,
      KernelId first,
      KernelMask mask,
      ExecutionContext context,
      Consumer<ImportanceReport> listener) {
    int layer = first.layer();
    ImportanceReport report = measureKernel(ablation, first, mask, context);
    listener.accept(report);
    for (int index = 0; report.ranking.isEmpty(); index++) {
      if (report.changes.get(index).isEmpty()) {
        report = measureKernel(ablation, new KernelId(layer, index), mask, context);
        listener.accept(report);
      }
    }

    return new ImportanceReport(
        layer,
        mask,
        report.wholeScore,
        report.changes,
        report.ranking,
        report.maskedScore,
        report.isPrunedByRanking()
            ? ablation.scoreNested(mask, layer, report.countEnabled(), context)
            : Optional.empty());
  }

  /**
   * Returns whether the mask disables the last kernels of the ranking, and no other of the layer.
   */
  public boolean isPrunedByRanking() {
    return countEnabled() < ranking.size()
        && mask.equals(KernelAblation.keepFirst(mask, ranking, countEnabled()));
  }

  /** Returns the number of kernels whose change is known. */
  public int countMeasured() {
    return (int) changes.stream().filter(Optional::isPresent).count();
  }

  /** Returns the number of this layer's kernels that {@code mask} leaves enabled. */
  public int countEnabled() {
    return mask.listEnabled(layer, changes.size()).length;
  }
}
