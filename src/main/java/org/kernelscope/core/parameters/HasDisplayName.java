package org.kernelscope.core.parameters;

/** An enum constant whose label is not just its capitalised option value, such as "L-BFGS". */
@FunctionalInterface
public interface HasDisplayName {
  String getDisplayName();
}
