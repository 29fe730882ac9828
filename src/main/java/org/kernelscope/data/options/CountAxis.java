package org.kernelscope.data.options;

/** The axis of an array along which its images or signals follow one another. */
public enum CountAxis {
  /** The rows of a matrix, or a stack as NumPy has it. */
  FIRST,
  /** The columns of a matrix, or a stack as MATLAB has it. */
  LAST,
  /** The whole array is one picture or recording. */
  NONE
}
