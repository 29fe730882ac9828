package org.kernelscope.experiment.teaching;

import java.util.Map;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.tree.learn.TreeParameters;

/** The formula in which each parameter appears, with the papers' equation or section numbers. */
public final class ParameterEquations {
  private static final String KERNEL_STEP = "‖T − T_old‖² / 2γ₁ in the T-step";
  private static final String FEATURE_STEP = "‖X − X_old‖² / 2γ₂ in the X-step";

  private static final Map<Parameter<?>, String> EQUATIONS =
      Map.ofEntries(
          createTransformEntry(
              TransformParameters.LAMBDA, "−λ Σ log σᵢ(LᵀT) in the cost", "11 and 19"),
          createTransformEntry(TransformParameters.MU, "μ ‖T‖² in the cost", "11"),
          Map.entry(
              TransformParameters.ETA, "λη Ω(T) in the cost\nNot in the paper, which has η = 0"),
          Map.entry(
              TransformParameters.LOCALITY,
              "μκ ‖rT‖² in the cost\nNot in the paper, which has κ = 0"),
          createTransformEntry(
              TransformParameters.BETA, "β ‖X‖₁ in the cost, so X = max(0, ST − β)", "11 and 28"),
          createTransformEntry(
              TransformParameters.GAMMA, KERNEL_STEP + ", and " + FEATURE_STEP, "15 and 27"),
          createTransformEntry(TransformParameters.GAMMA1, KERNEL_STEP, "15"),
          createTransformEntry(TransformParameters.GAMMA2, FEATURE_STEP, "27"),
          createTransformEntry(
              TransformParameters.SIZE, "The taps of each t in T = [t₁ | … | t_M]", "4"),
          createTransformEntry(TransformParameters.KERNELS, "M in T = [t₁ | … | t_M]", "4"),
          createTransformEntry(TransformParameters.SOLVER, "A T-step, then an X-step", "13"),
          createTransformEntry(
              TransformParameters.PADDING, "The rows of S at the edge, in S t = t ∗ s", "6"),
          createTransformEntry(
              TransformParameters.ZERO_MEAN, "Σ t = 0, a constraint added to the problem", "9"),
          createTransformEntry(
              TransformParameters.ITERATIONS, "The last n of the alternation", "13"),
          createTransformEntry(
              TransformParameters.TOLERANCE, "‖T − T_old‖ / ‖T‖, which ends the alternation", "13"),
          createTreeEntry(
              TreeParameters.TARGET, "The atoms that H = h ∗ … ∗ h should come to", "IV"),
          createTreeEntry(TreeParameters.TREE, "The edges e and leaves f in Dx = Σ xᶠ ∗ Hᶠ", "II"),
          createTreeEntry(TreeParameters.SUPPORT, "The size of Sᵉ in supp(hᵉ) ⊂ Sᵉ", "II"),
          createTreeEntry(TreeParameters.DILATION, "The spacing of Sᵉ in supp(hᵉ) ⊂ Sᵉ", "II"),
          createTreeEntry(
              TreeParameters.MOVE_TAPS,
              "Changes Sᵉ in supp(hᵉ) ⊂ Sᵉ, which the paper holds fixed",
              "II"),
          createTreeEntry(TreeParameters.DEPTH, "The number of factors in H = h ∗ … ∗ h", "II"),
          createTreeEntry(
              TreeParameters.FIT, "‖Σ xᶠ ∗ Hᶠ − y‖², or Σ ‖Hᶠ − target‖² in its place", "II"),
          createTreeEntry(
              TreeParameters.SPIKES,
              "The values of each xᶠ that are not zero, in ‖Σ xᶠ ∗ Hᶠ − y‖²",
              "II"),
          createTreeEntry(TreeParameters.NOISE, "What is added to y in ‖Σ xᶠ ∗ Hᶠ − y‖²", "II"),
          createTreeEntry(TreeParameters.GRID, "The size of y in ‖Σ xᶠ ∗ Hᶠ − y‖²", "II"),
          createTreeEntry(
              TreeParameters.SOLVER, "Minimises ‖Σ xᶠ ∗ Hᶠ − y‖² over the kernels", "III"),
          createTreeEntry(TreeParameters.ITERATIONS, "Steps down ‖Σ xᶠ ∗ Hᶠ − y‖²", "III"),
          Map.entry(TreeParameters.SPARSITY, "½ ‖Dx − y‖² + λ Σ ‖Hᶠ‖₂ ‖xᶠ‖₁"));

  private ParameterEquations() {}

  /** Returns {@code help}, followed by the equation of {@code parameter} if it has one. */
  public static String appendEquation(String help, Parameter<?> parameter) {
    String equation = EQUATIONS.get(parameter);
    return equation == null ? help : help + "\n\n" + equation;
  }

  private static Map.Entry<Parameter<?>, String> createTreeEntry(
      Parameter<?> parameter, String formula, String section) {
    return Map.entry(parameter, "%s\nConvolutional Trees, section %s".formatted(formula, section));
  }

  private static Map.Entry<Parameter<?>, String> createTransformEntry(
      Parameter<?> parameter, String formula, String equationNumbers) {
    return Map.entry(
        parameter,
        "%s\nConvolutional Transform Learning, eq. %s".formatted(formula, equationNumbers));
  }
}
