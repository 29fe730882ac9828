package org.kernelscope.core.parameters;

/** A consequence of changing a parameter's value. */
public enum Effect {
  /** The solver cannot warm-start from its current iterate, and restarts from the seed. */
  RESTARTS_RUN,

  /** Objective values from before and after the change are not comparable. */
  CHANGES_OBJECTIVE,

  /** The validation scores of the raw, random and PCA baselines must be recomputed. */
  INVALIDATES_BASELINES
}
