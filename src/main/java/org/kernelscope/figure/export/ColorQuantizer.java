package org.kernelscope.figure.export;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferInt;
import java.awt.image.IndexColorModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Quantises an image to 256 colours, exactly if it has no more. ImageIO's quantiser averages nearby
 * colours, which tints the background, and does not exploit long runs of one colour.
 */
final class ColorQuantizer {
  static final int MAX_COLORS = 256;

  private ColorQuantizer() {}

  static BufferedImage quantize(BufferedImage image) {
    int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    Map<Integer, Integer> counts = new HashMap<>();
    forEachRun(pixels, (from, to) -> counts.merge(pixels[from], to - from, Integer::sum));
    int[] palette = selectPalette(counts);
    var model = new IndexColorModel(8, palette.length, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
    var indexed =
        new BufferedImage(
            image.getWidth(), image.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, model);
    byte[] indices = ((DataBufferByte) indexed.getRaster().getDataBuffer()).getData();
    Map<Integer, Byte> nearest = new HashMap<>();
    forEachRun(
        pixels,
        (from, to) ->
            Arrays.fill(
                indices,
                from,
                to,
                nearest.computeIfAbsent(pixels[from], c -> findNearest(c, palette))));
    return indexed;
  }

  @FunctionalInterface
  private interface RunVisitor {
    void visit(int from, int to);
  }

  private static void forEachRun(int[] pixels, RunVisitor visitor) {
    int from = 0;
    for (int i = 1; i <= pixels.length; i++) {
      if (i == pixels.length || pixels[i] != pixels[from]) {
        visitor.visit(from, i);
        from = i;
      }
    }
  }

  /** Farthest-point sampling, starting from the most frequent colour. */
  private static int[] selectPalette(Map<Integer, Integer> counts) {
    List<Integer> colors = new ArrayList<>(counts.keySet());
    colors.sort(
        Comparator.<Integer, Integer>comparing(counts::get).reversed().thenComparing(c -> c));
    int[] minDistances = new int[colors.size()];
    Arrays.fill(minDistances, Integer.MAX_VALUE);
    int[] palette = new int[Math.clamp(colors.size(), 2, MAX_COLORS)];
    int next = 0;
    for (int index = 0; index < palette.length; index++) {
      palette[index] = colors.get(next);
      next = 0;
      for (int i = 0; i < minDistances.length; i++) {
        minDistances[i] =
            Math.min(minDistances[i], computeSquaredDistance(colors.get(i), palette[index]));
        next = minDistances[i] > minDistances[next] ? i : next;
      }
    }
    return palette;
  }

  private static byte findNearest(int color, int[] palette) {
    int best = 0;
    for (int i = 1; i < palette.length; i++) {
      best =
          computeSquaredDistance(color, palette[i]) < computeSquaredDistance(color, palette[best])
              ? i
              : best;
    }
    return (byte) best;
  }

  private static int computeSquaredDistance(int first, int second) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int difference = (first >> shift & 0xff) - (second >> shift & 0xff);
      sum += difference * difference;
    }
    return sum;
  }
}
