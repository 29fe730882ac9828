package org.kernelscope.tree.learn;

import java.util.List;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.design.SharingPoint;
import org.kernelscope.tree.solve.TreeProblem;

/**
 * The problem and initial state that a run's settings define.
 *
 * @param requestedSettings the settings as the user specified them
 * @param settings the same, with every applicable automatic value resolved
 * @param initialTrees one tree per start
 * @param scales for each target, its original norm divided by its norm in the problem; for a
 *     dictionary, the divisor of the crops, once per leaf
 * @param fromSeed false if the run continues from an earlier run's tree
 * @param sharingCurve the trial fits of a clustered tree, or empty for any other tree
 */
public record TreeRunConfig(
    Settings requestedSettings,
    Settings settings,
    TreeProblem problem,
    List<ConvolutionalTree> initialTrees,
    List<Double> scales,
    boolean fromSeed,
    List<SharingPoint> sharingCurve) {

  /** With a parameter changed that alters neither the problem nor the starts. */
  public <T> TreeRunConfig with(Parameter<T> parameter, T value) {
    return new TreeRunConfig(
        requestedSettings.with(parameter, value),
        settings.with(parameter, value),
        problem,
        initialTrees,
        scales,
        fromSeed,
        sharingCurve);
  }

  /** The same problem, warm-started from {@code tree}. */
  public TreeRunConfig withInitialTree(ConvolutionalTree tree) {
    return new TreeRunConfig(
        requestedSettings,
        settings,
        problem,
        List.of(tree.balanced()),
        scales,
        false,
        sharingCurve);
  }

  TreeSolverConfig solverConfig() {
    return TreeSolverConfig.of(settings);
  }
}
