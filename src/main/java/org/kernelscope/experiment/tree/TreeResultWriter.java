package org.kernelscope.experiment.tree;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.io.Json;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.NpyArray;
import org.kernelscope.experiment.tree.inputs.TreeJsonCodec;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.tree.solve.TreeProblem;

/** A run's results, as the files that other programs read. */
public final class TreeResultWriter {
  private static final String TREE = "tree.json";
  private static final String ATOMS = "atoms.npy";
  private static final String TARGETS = "targets.npy";
  private static final String COST = "cost.csv";
  private static final String IMAGE = "image.npy";
  private static final String ESTIMATE = "estimate.npy";

  private static final String SHARING = "sharing.json";
  private static final String CODES = "codes.npy";
  private static final String RECONSTRUCTION = "reconstruction.npy";

  /** Every file that a run can write. */
  public static final List<String> ALL_FILE_NAMES =
      List.of(TREE, ATOMS, COST, TARGETS, IMAGE, ESTIMATE, SHARING, CODES, RECONSTRUCTION);

  private TreeResultWriter() {}

  /** The files that {@link #write} makes under these settings. */
  public static List<String> getFileNames(Settings settings) {
    List<String> names = new ArrayList<>(List.of(TREE, ATOMS, COST));
    boolean dictionary = TreeParameters.isDictionary(settings);
    names.addAll(dictionary ? List.of(CODES, RECONSTRUCTION) : List.of(TARGETS));
    if (TreeParameters.isClustered(settings)) {
      names.add(SHARING);
    }
    if (dictionary || TreeParameters.resolveFitMode(settings) == TreeParameters.FitMode.IMAGE) {
      names.addAll(List.of(IMAGE, ESTIMATE));
    }
    return names;
  }

  /** The atoms are exactly the edges' compositions, and the targets are on their scale. */
  public static void write(TreeSnapshot run, Path directory) {
    ConvolutionalTree tree = run.tree();
    TreeProblem problem = run.problem();
    AtomicFileWriter.write(
        directory.resolve(TREE), out -> TreeJsonCodec.write(tree, run.config().scales(), out));
    AtomicFileWriter.write(directory.resolve(COST), out -> writeHistory(run.history(), out));
    writeGrids(directory.resolve(ATOMS), composeAtoms(run).stream());
    writeGrids(
        directory.resolve(TARGETS),
        problem.targets().stream().map(target -> target.times(1 / tree.gain())));
    writeGrids(directory.resolve(IMAGE), problem.codedImages().stream().map(CodedImage::image));
    writeGrids(
        directory.resolve(ESTIMATE),
        problem.codedImages().stream().map(codedImage -> codedImage.reconstruct(tree)));
    if (problem.isDictionary()) {
      writeCodes(directory.resolve(CODES), run);
    }
    if (!run.config().sharingCurve().isEmpty()) {
      writeSharingCurve(directory.resolve(SHARING), run);
    }
  }

  /** Writes the result of an {@link ImageReconstructor} to its file in {@code directory}. */
  public static void writeReconstruction(ImageStack images, Path directory) {
    writeImages(directory.resolve(RECONSTRUCTION), images);
  }

  /** Writes grey images as (count, height, width). */
  public static void writeImages(Path file, ImageStack images) {
    writeGrids(
        file,
        IntStream.range(0, images.count())
            .mapToObj(i -> CenteredGrid.of(images.extent(), images.copyImage(i))));
  }

  /** Writes the codes of the run's images as float32 (images, leaves, height, width). */
  public static void writeCodes(Path file, TreeSnapshot run) {
    List<CodedImage> images = run.problem().codedImages();
    Size2D grid = run.problem().grid();
    int leafCount = run.tree().leaves().size();
    var values = FloatBuffer.allocate(Math.toIntExact(grid.area() * leafCount * images.size()));
    images.forEach(image -> Stream.of(image.codes().toFloats()).forEach(values::put));
    AtomicFileWriter.write(
        file,
        out ->
            NpyArray.write(
                out, values.array(), images.size(), leafCount, grid.height(), grid.width()));
  }

  /** Writes the trial fits of a clustered tree as a JSON array. */
  public static void writeSharingCurve(Path file, TreeSnapshot run) {
    AtomicFileWriter.write(
        file,
        out ->
            out.write(
                Json.MAPPER
                    .writerWithDefaultPrettyPrinter()
                    .writeValueAsBytes(run.config().sharingCurve())));
  }

  /** The edges' compositions on the grid, without the tree's gain. */
  public static List<CenteredGrid> composeAtoms(TreeSnapshot run) {
    return new AtomComposer(run.tree().withGain(1))
        .atoms().stream().map(atom -> atom.wrapped(run.problem().grid())).toList();
  }

  static void writeGrids(Path file, Stream<CenteredGrid> stream) {
    List<CenteredGrid> grids = stream.toList();
    if (!grids.isEmpty()) {
      Size2D grid = grids.getFirst().extent();
      double[] values = CenteredGrid.concatenate(grids);
      AtomicFileWriter.write(
          file, out -> NpyArray.write(out, values, grids.size(), grid.height(), grid.width()));
    }
  }

  public static void writeHistory(List<TreeSnapshot.IterationStats> history, OutputStream out)
      throws IOException {
    try (var csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
      csv.writeRecord("iteration", "cost", "snr_mean", "snr_min");
      for (TreeSnapshot.IterationStats stats : history) {
        csv.writeRecord(
            DoubleStream.of(stats.iteration(), stats.cost(), stats.snrMean(), stats.snrMin())
                .mapToObj(NumberFormats::formatExact)
                .toList());
      }
    }
  }
}
