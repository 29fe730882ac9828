package org.kernelscope.ui.sweep;

import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.experiment.learner.LearnerType;

/** Fills in a sweep's form from tests in other packages. */
public final class SweepFormFixtures {
  private SweepFormFixtures() {}

  public static void setAxes(
      SweepModel model, Parameter<?> x, String xValues, Parameter<?> y, String yValues) {
    model.getForm().xAxis.set(x, xValues);
    model.getForm().yAxis.set(y, yValues);
  }

  public static void selectTrees(SweepModel model) {
    model.getForm().learnerType.set(LearnerType.TREES);
  }
}
