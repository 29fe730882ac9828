package org.kernelscope.transform;

/** How the T-step and the X-step are alternated. */
public enum TransformSolverType {
  /** The paper's: each step is damped by its γ. */
  PROXIMAL,
  /** Undamped steps with Nesterov momentum on T, restarted when the cost rises. */
  ACCELERATED,
  /** Undamped steps with momentum, on growing batches of sampled patches. */
  MINIBATCH
}
