package org.kernelscope.tree.learn;

import java.util.List;
import java.util.Optional;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.solve.TreeProblem;

/**
 * The state of a run after an iteration. Its configuration follows from its settings.
 *
 * @param problem the configuration's problem, with the latest codes if they are being learned
 * @param history the initial state and then each iteration; empty until the initial tree has been
 *     evaluated
 */
public record TreeSnapshot(
    TreeRunConfig config,
    TreeProblem problem,
    ConvolutionalTree tree,
    List<IterationStats> history,
    StopReason stopReason) {
  /**
   * A warning is given if more than this fraction of the targets' energy is outside the tree's
   * support.
   */
  private static final double MAX_UNREACHABLE_FRACTION = 0.05;

  /**
   * The state after an iteration. A dictionary has no targets, so both its ratios are the
   * reconstruction's.
   *
   * @param seconds the solver's own time so far, without the measuring
   * @param snrMean of the atoms against their targets, in dB
   */
  public record IterationStats(
      int iteration, double seconds, double cost, double snrMean, double snrMin) {}

  public Settings settings() {
    return config.settings();
  }

  public int iterationCount() {
    return Math.max(0, history.size() - 1);
  }

  public Optional<IterationStats> lastStats() {
    return history.isEmpty() ? Optional.empty() : Optional.of(history.getLast());
  }

  public String formatStatus() {

    return switch (stopReason) {
      case NOT_YET -> "Iteration " + NumberFormats.formatInteger(iterationCount());
      case CONVERGED ->
          "Converged after " + NumberFormats.formatCount(iterationCount(), "iteration");
      case ITERATION_LIMIT ->
          "Finished " + NumberFormats.formatCount(iterationCount(), "iteration");
    };
  }

  /** What is being learned, and from what. */
  public String describeProblem() {
    if (problem.isDictionary()) {
      return "A sparse dictionary for "
          + NumberFormats.formatCount(problem.codedImages().size(), "crop")
          + " of "
          + problem.grid();
    }
    String atoms = NumberFormats.formatCount(problem.targets().size(), "atom");
    return problem.codedImages().isEmpty()
        ? atoms + ", fitted directly: design, not recovery"
        : atoms + ", recovered from one image and its codes";
  }

  /** The codes that are not zero, for each pixel of the images. */
  public double codesPerPixel() {
    return problem.codedImages().stream()
            .mapToInt(codedImage -> codedImage.codes().nonZeroCount())
            .average()
            .orElse(0)
        / problem.grid().area();
  }

  /** A warning about a result that the user could mistake for a defect. */
  public Optional<String> findWarning() {
    if (problem.isDictionary()) {
      return iterationCount() > 0 && codesPerPixel() == 0
          ? Optional.of(
              "Every code is zero, because no response reaches λ = "
                  + settings().toText(TreeParameters.SPARSITY)
                  + ". Lower it.")
          : Optional.empty();
    }
    Size2D window = tree.supportRadius().window(problem.grid());
    double unreachableFraction =
        1
            - problem.targets().stream()
                .mapToDouble(target -> target.cropped(window).energy() / target.energy())
                .average()
                .orElse(1);
    return unreachableFraction > MAX_UNREACHABLE_FRACTION
        ? Optional.of(
            "%s of the targets’ energy lies outside the central %s that this tree reaches. Deepen it, or centre the targets."
                .formatted(NumberFormats.formatPercent(unreachableFraction), window))
        : Optional.empty();
  }
}
