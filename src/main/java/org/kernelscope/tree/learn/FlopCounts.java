package org.kernelscope.tree.learn;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.BitSet;
import java.util.List;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.ConvolutionalTree;

/**
 * Floating-point operations per pixel for one Dx, with a multiply-add as two.
 *
 * @param direct with each target cropped to the square that keeps the tree's mean SNR; or, for a
 *     dictionary, each atom to the square that keeps 24 dB
 * @param fft with the atoms' spectra known, at 2.5 log₂ n for a real transform
 */
public record FlopCounts(
    @JsonProperty("tree") long tree,
    @JsonProperty("direct") long direct,
    @JsonProperty("fft") long fft) {
  /** What the standard tree reaches on the curvelets. */
  private static final double DICTIONARY_SNR = 24;

  public static FlopCounts of(TreeSnapshot run) {
    ConvolutionalTree tree = run.tree();
    Size2D grid = run.problem().grid();
    boolean dictionary = run.problem().isDictionary();
    List<CenteredGrid> atoms =
        dictionary ? new AtomComposer(tree).atoms() : run.problem().targets();
    double snr =
        dictionary
            ? DICTIONARY_SNR
            : run.lastStats().map(TreeSnapshot.IterationStats::snrMean).orElse(0.0);
    int leafCount = tree.leaves().size();
    long tapCount = 0;
    for (int f = 0; f < leafCount; f++) {
      Size2D support = tree.supportRadius(tree.leaves().get(f)).window(grid);
      tapCount += countDirectTaps(atoms.get(f).cropped(findCropSize(atoms.get(f), support, snr)));
    }
    double fftFlops = 2.5 * Math.log((double) grid.area()) / Math.log(2);
    return new FlopCounts(
        2L * tree.tapCount(), 2 * tapCount, Math.round((leafCount + 1) * fftFlops + 4 * leafCount));
  }

  /** Rows and columns of zeros, such as the padding of an atom of even size, need no taps. */
  private static long countDirectTaps(CenteredGrid atom) {
    double[] values = atom.toArray();
    int width = atom.extent().width();
    var rows = new BitSet();
    var columns = new BitSet();
    for (int i = 0; i < values.length; i++) {
      if (values[i] != 0) {
        rows.set(i / width);
        columns.set(i % width);
      }
    }
    return Math.max(1L, (long) rows.cardinality() * columns.cardinality());
  }

  private static Size2D findCropSize(CenteredGrid target, Size2D support, double snr) {
    CenteredGrid cropped = target.cropped(support);
    int radius =
        cropped.computeEnergyRadius(
            (1 - Math.pow(10, -Math.min(snr, 120) / 10)) * target.energy() / cropped.energy());
    return new Offset(radius, radius).window(support);
  }

  /** The tree's cost relative to direct convolution and to the FFT. */
  public List<String> formatComparisons() {
    return List.of(formatRatio(direct) + " direct", formatRatio(fft) + " FFT");
  }

  private String formatRatio(long other) {
    double ratio = (double) Math.max(tree, other) / Math.min(tree, other);
    return NumberFormats.round(ratio, 2) == 1
        ? "as expensive as"
        : NumberFormats.formatRounded(ratio, 2)
            + " × "
            + (tree < other ? "cheaper than" : "more expensive than");
  }
}
