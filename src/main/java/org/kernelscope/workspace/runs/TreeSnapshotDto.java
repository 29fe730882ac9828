package org.kernelscope.workspace.runs;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseCodes;
import org.kernelscope.tree.SparseKernel;
import org.kernelscope.tree.learn.TreeLimits;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.tree.solve.TreeProblem;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;

/**
 * One solver's state and history on a tree, in JSON.
 *
 * @param history the entry with one row per iteration: seconds, cost, mean SNR and minimum SNR
 * @param codes for a dictionary, the entry with each crop's sparse codes
 */
public record TreeSnapshotDto(
    @JsonProperty("tree") TreeWeightsDto tree,
    @JsonProperty("history") String history,
    @JsonProperty("stop") StopReason stop,
    @JsonProperty("codes") List<String> codes) {
  private static final int HISTORY_COLUMNS = 4;
  private static final int TAP_COLUMNS = 3;

  /**
   * A tree in JSON.
   *
   * @param sizes the tap count of each edge
   * @param taps the entry with one (row, column, weight) row per tap
   */
  public record TreeWeightsDto(
      @JsonProperty("parents") List<Integer> parents,
      @JsonProperty("sizes") List<Integer> sizes,
      @JsonProperty("taps") String taps,
      @JsonProperty("gain") double gain) {
    static TreeWeightsDto of(ConvolutionalTree tree, String name, ArchiveWriteContext context) {
      List<Offset> offsets =
          tree.kernels().stream().flatMap(kernel -> kernel.support().stream()).toList();
      double[] weights = tree.weights();
      double[] rows =
          IntStream.range(0, weights.length)
              .boxed()
              .flatMapToDouble(
                  t -> DoubleStream.of(offsets.get(t).row(), offsets.get(t).column(), weights[t]))
              .toArray();
      return new TreeWeightsDto(
          tree.parents(),
          tree.kernels().stream().map(SparseKernel::tapCount).toList(),
          context.addArray(name, rows, weights.length, TAP_COLUMNS),
          tree.gain());
    }

    ConvolutionalTree read(Size2D grid, ArchiveReadContext context) {
      double[] rows =
          context.readValues(taps, sizes.stream().mapToInt(Integer::intValue).sum(), TAP_COLUMNS);
      List<SparseKernel> kernels = new ArrayList<>();
      int firstTap = 0;
      for (int size : sizes) {
        int[] starts =
            IntStream.range(firstTap, firstTap + size).map(t -> TAP_COLUMNS * t).toArray();
        kernels.add(
            new SparseKernel(
                Arrays.stream(starts)
                    .mapToObj(offset -> new Offset((short) rows[offset], (short) rows[offset + 1]))
                    .toList(),
                Arrays.stream(starts).mapToDouble(offset -> rows[offset + 2]).toArray()));
        firstTap += size;
      }
      var tree = new ConvolutionalTree(parents, kernels, gain);
      TreeLimits.checkLimits(tree, grid, 1, 1);
      return tree;
    }
  }

  static TreeSnapshotDto of(TreeSnapshot run, String entryPrefix, ArchiveWriteContext context) {
    double[] iterationStats =
        run.history().stream()
            .flatMapToDouble(m -> DoubleStream.of(m.seconds(), m.cost(), m.snrMean(), m.snrMin()))
            .toArray();
    return new TreeSnapshotDto(
        TreeWeightsDto.of(run.tree(), entryPrefix + "/taps", context),
        context.addArray(
            entryPrefix + "/history", iterationStats, run.history().size(), HISTORY_COLUMNS),
        run.stopReason(),
        run.problem().isDictionary() ? addCodes(run.problem(), context) : List.of());
  }

  static List<String> addCodes(TreeProblem problem, ArchiveWriteContext context) {
    return problem.codedImages().stream()
        .map(image -> context.addSharedArray("codes", image.codes(), image.codes()::toTriples))
        .toList();
  }

  static List<CodedImage> readCodedImages(
      List<CenteredGrid> images, List<String> codes, int leafCount, ArchiveReadContext context) {
    return IntStream.range(0, images.size())
        .mapToObj(s ->
            new CodedImage(
                images.get(s),
                SparseCodes.ofTriples(
                    images.get(s).extent(), leafCount, context.readArray(codes.get(s)).values())))
        .toList();
  }

  TreeSnapshot read(TreeRunConfig config, ArchiveReadContext context) {
    TreeProblem problem = config.problem();
    ConvolutionalTree learned = tree.read(problem.grid(), context);
    if (!learned.parents().equals(config.initialTrees().getFirst().parents())) {
      throw new InvalidInputException(tree.taps + " does not match its run’s settings.");
    }
    if (problem.isDictionary()) {
      problem =
          new TreeProblem(
              List.of(),
              readCodedImages(
                  problem.codedImages().stream().map(CodedImage::image).toList(),
                  codes,
                  learned.leaves().size(),
                  context));
    }
    double[] values = context.readArray(history).values();
    List<TreeSnapshot.IterationStats> iterationStats =
        IntStream.iterate(0, offset -> offset < values.length, offset -> offset + HISTORY_COLUMNS)
            .mapToObj(offset ->
                new TreeSnapshot.IterationStats(
                    offset / HISTORY_COLUMNS,
                    values[offset],
                    values[offset + 1],
                    values[offset + 2],
                    values[offset + 3]))
            .toList();
    return new TreeSnapshot(config, problem, learned, iterationStats, stop);
  }
}
