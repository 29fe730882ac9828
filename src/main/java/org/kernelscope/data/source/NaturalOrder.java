package org.kernelscope.data.source;

/** Compares digit runs by value (s2 before s10), and uses letter case only to break ties. */
public final class NaturalOrder {
  private NaturalOrder() {}

  public static int compare(String first, String second) {
    int i = 0;
    int j = 0;
    while (i < first.length() && j < second.length()) {
      int iEnd = findDigitsEnd(first, i);
      int jEnd = findDigitsEnd(second, j);
      int order;
      if (iEnd > i && jEnd > j) {
        order = compareDigits(first, i, iEnd, second, j, jEnd);
        i = iEnd;
        j = jEnd;
      } else {
        order = getRank(first.charAt(i++)) - getRank(second.charAt(j++));
      }
      if (order != 0) {
        return order;
      }
    }
    int lengthDifference = first.length() - i - (second.length() - j);
    return lengthDifference != 0 ? lengthDifference : first.compareTo(second);
  }

  /** Compares from the left as if the shorter number had leading zeros, so none can overflow. */
  private static int compareDigits(String first, int i, int iEnd, String second, int j, int jEnd) {
    for (int digitIndex = Math.max(iEnd - i, jEnd - j); digitIndex > 0; digitIndex--) {
      char firstDigit = iEnd - digitIndex < i ? '0' : first.charAt(iEnd - digitIndex);
      char secondDigit = jEnd - digitIndex < j ? '0' : second.charAt(jEnd - digitIndex);
      if (firstDigit != secondDigit) {
        return firstDigit - secondDigit;
      }
    }
    return 0;
  }

  /** Ranks '/' first, so a directory's files precede a directory whose name extends its name. */
  private static int getRank(char character) {
    return character == '/' ? 0 : Character.toLowerCase(character);
  }

  private static int findDigitsEnd(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
