package org.kernelscope.data.array;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.data.format.ElementAccessor;
import org.kernelscope.data.format.NdArray.StridedAxis;

/**
 * The 2-D shape of flattened rows, estimated from their values.
 *
 * @param lineLength the number of contiguous pixels: an image row, or a column for MATLAB
 * @param lineCount the number of lines in an image
 * @param edgeCorrelation the correlation of the first differences of adjacent lines
 */
record ImageShapeDetector(
    int lineLength, int lineCount, ChannelOrder channelOrder, double edgeCorrelation) {
  private static final int SAMPLED_ROWS = 96;
  private static final int SAMPLED_VALUES = 1 << 18;
  private static final int MIN_SIDE = 5;
  private static final int MAX_ASPECT_RATIO = 8;
  private static final double MIN_EDGE_CORRELATION = 0.1;

  /** The minimum ratio of the mismatch of distant lines to that of adjacent lines. */
  private static final double MIN_DRIFT = 1.35;

  /** The order of red, green and blue in a row. */
  enum ChannelOrder {
    GRAY,
    INTERLEAVED,
    PLANES
  }

  /** Returns the shape that maximises the edge correlation, or empty if the rows are signals. */
  static Optional<ImageShapeDetector> detect(
      ElementAccessor values, StridedAxis count, StridedAxis row) {
    if (row.size() > 16 * SAMPLED_VALUES) {
      return Optional.empty();
    }
    List<float[]> sample = sampleRows(values, count, row);
    if (row.size() % 3 == 0) {
      if (isInterleaved(sample)) {
        Optional<ImageShapeDetector> green =
            findBestShape(extractChannel(sample, 1, 3), ChannelOrder.INTERLEAVED);
        if (green.isPresent()) {
          return green;
        }
      }
      if (correlateEdges(sample, row.size() / 3) > 0.6) {
        Optional<ImageShapeDetector> red =
            findBestShape(extractChannel(sample, 0, 1), ChannelOrder.PLANES);
        if (red.isPresent()) {
          return red;
        }
      }
    }
    return findBestShape(sample, ChannelOrder.GRAY);
  }

  /** Returns the shape that the user gave. The row has one or three values per pixel. */
  static ImageShapeDetector ofShape(
      ElementAccessor values, StridedAxis count, StridedAxis row, int lineLength, int lineCount) {
    if (row.size() == lineLength * lineCount) {
      return new ImageShapeDetector(lineLength, lineCount, ChannelOrder.GRAY, 1);
    }
    List<float[]> sample = sampleRows(values, count, row);
    boolean planes = correlateEdges(sample, lineLength) > correlateEdges(sample, 3 * lineLength);
    return new ImageShapeDetector(
        lineLength, lineCount, planes ? ChannelOrder.PLANES : ChannelOrder.INTERLEAVED, 1);
  }

  AxisLayout toLayout(StridedAxis count, StridedAxis row, boolean columnMajor) {
    long step = row.stride() * (channelOrder == ChannelOrder.INTERLEAVED ? 3 : 1);
    var fast = new StridedAxis(lineLength, step);
    var slow = new StridedAxis(lineCount, step * lineLength);
    StridedAxis channels =
        switch (channelOrder) {
          case GRAY -> StridedAxis.SINGLETON;
          case INTERLEAVED -> new StridedAxis(3, row.stride());
          case PLANES -> new StridedAxis(3, step * lineLength * lineCount);
        };
    return columnMajor
        ? new AxisLayout(count, fast, slow, channels)
        : new AxisLayout(count, slow, fast, channels);
  }

  private static boolean isInterleaved(List<float[]> sample) {
    double channel = correlateEdges(sample, 3);
    return channel > 0.2 + Math.max(correlateEdges(sample, 2), correlateEdges(sample, 4));
  }

  private static Optional<ImageShapeDetector> findBestShape(
      List<float[]> sample, ChannelOrder channelOrder) {
    int length = sample.getFirst().length;
    double noiseLevel = 4 / Math.sqrt((double) sample.size() * length);
    int maxSide = (int) Math.sqrt((double) length * MAX_ASPECT_RATIO);
    return IntStream.rangeClosed(MIN_SIDE, maxSide)
        .filter(lineLength ->
            length % lineLength == 0
                && length / lineLength >= MIN_SIDE
                && length / lineLength <= maxSide)
        // A smooth signal also correlates at a lag of one line, but more strongly at half that lag.
        .filter(lineLength ->
            computeMeanDifference(sample, lineLength)
                < 0.9 * computeMeanDifference(sample, lineLength / 2))
        .mapToObj(lineLength ->
            new ImageShapeDetector(
                lineLength, length / lineLength, channelOrder, correlateEdges(sample, lineLength)))
        .max(Comparator.comparingDouble(ImageShapeDetector::edgeCorrelation))
        .filter(shape -> shape.edgeCorrelation > Math.max(MIN_EDGE_CORRELATION, noiseLevel))
        .filter(shape -> shape.computeDrift(sample) > MIN_DRIFT);
  }

  /**
   * Returns the mismatch of distant lines divided by that of adjacent lines, each at its best
   * shift. It is about 1 for a periodic signal, whose periods match at any distance.
   */
  private double computeDrift(List<float[]> sample) {
    double near = 0;
    double far = 0;
    int lineOffset = Math.max(2, lineCount / 3);
    int startCount = lineCount - lineOffset - 1;
    int trialCount =
        Math.clamp(
            SAMPLED_VALUES * 16L / ((long) lineLength * lineLength * sample.size()), 1, startCount);
    for (float[] row : sample) {
      for (int i = 0; i < trialCount; i++) {
        int start = (2 * i + 1) * startCount / (2 * trialCount) * lineLength;
        near += computeMismatch(row, start, start + lineLength);
        far += computeMismatch(row, start, start + lineOffset * lineLength);
      }
    }
    // Without a floor, two nearly perfect matches could have any ratio.
    double floor = 0.03 * trialCount * sample.size();
    return (far + floor) / (near + floor);
  }

  /** One minus the best correlation of a line with those that start near {@code other}. */
  private double computeMismatch(float[] row, int start, int other) {
    double best = 0;
    for (int from = other - lineLength / 2; from <= other + lineLength / 2; from++) {
      best = Math.max(best, correlateLines(row, start, from));
    }
    return best == 0 && correlateLines(row, start, start) == 0 ? 0 : 1 - best;
  }

  private double correlateLines(float[] row, int first, int second) {
    double sumX = 0;
    double sumY = 0;
    double xx = 0;
    double yy = 0;
    double xy = 0;
    for (int i = 0; i < lineLength; i++) {
      double x = row[first + i] - row[first];
      double y = row[second + i] - row[second];
      sumX += x;
      sumY += y;
      xx += x * x;
      yy += y * y;
      xy += x * y;
    }
    double varianceProduct = (xx - sumX * sumX / lineLength) * (yy - sumY * sumY / lineLength);
    return varianceProduct > 0 ? (xy - sumX * sumY / lineLength) / Math.sqrt(varianceProduct) : 0;
  }

  /** Returns the autocorrelation of the rows' first differences at {@code lag}. */
  private static double correlateEdges(List<float[]> sample, int lag) {
    double product = 0;
    double energy = Double.MIN_NORMAL;
    for (float[] row : sample) {
      for (int i = 1; i + lag < row.length; i++) {
        double slope = row[i] - row[i - 1];
        double laggedSlope = row[i + lag] - row[i + lag - 1];
        product += 2 * slope * laggedSlope;
        energy += slope * slope + laggedSlope * laggedSlope;
      }
    }
    return product / energy;
  }

  private static double computeMeanDifference(List<float[]> sample, int lag) {
    double sum = 0;
    for (float[] row : sample) {
      for (int i = lag; i < row.length; i++) {
        sum += Math.abs(row[i] - row[i - lag]);
      }
    }
    return sum / (sample.getFirst().length - lag);
  }

  private static List<float[]> sampleRows(
      ElementAccessor values, StridedAxis count, StridedAxis row) {
    int size = Math.clamp(SAMPLED_VALUES / row.size(), 1, Math.min(SAMPLED_ROWS, count.size()));
    AxisLayout rows = AxisLayout.ofSignals(count, row, StridedAxis.SINGLETON);
    List<float[]> sample = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      float[] rowValues =
          rows.extractImage(values, (int) ((long) i * count.size() / size)).values();
      for (int j = 0; j < rowValues.length; j++) {
        rowValues[j] = Float.isFinite(rowValues[j]) ? rowValues[j] : 0;
      }
      sample.add(rowValues);
    }
    return sample;
  }

  /** A third of each row: every {@code step}th value from {@code first} on. */
  private static List<float[]> extractChannel(List<float[]> sample, int first, int step) {
    return sample.stream()
        .map(row -> {
          var channel = new float[row.length / 3];
          for (int i = 0; i < channel.length; i++) {
            channel[i] = row[first + i * step];
          }
          return channel;
        })
        .toList();
  }
}
