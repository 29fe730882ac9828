package org.kernelscope.data.source;

import java.util.regex.Pattern;

/** The part of a given split that an image belongs to. */
public enum DataPartition {
  UNSTATED(""),
  TRAINING("train(?:ing)?|trn|tr"),
  VALIDATION("val(?:id(?:ation)?)?"),
  TEST("test(?:ing)?|tst|te|t10k");

  private final Pattern namePattern;

  DataPartition(String namePattern) {
    this.namePattern = Pattern.compile(namePattern, Pattern.CASE_INSENSITIVE);
  }

  /** Returns the partition that a word such as "train" or "Testing" names. */
  public static DataPartition fromName(String word) {
    for (DataPartition partition : values()) {
      if (partition.namePattern.matcher(word).matches()) {
        return partition;
      }
    }
    return UNSTATED;
  }
}
