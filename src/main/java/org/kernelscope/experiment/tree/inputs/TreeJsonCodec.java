package org.kernelscope.experiment.tree.inputs;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseKernel;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.MinimalPrettyPrinter;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes {@code tree.json}. */
public final class TreeJsonCodec {
  private static final long MAX_BYTES = 64_000_000;
  private static final int MAX_EDGES = 4096;
  private static final int MAX_TAPS = 1024;
  private static final int MAX_DEPTH = 64;
  private static final int MAX_OFFSET = 4096;
  private static final double MAX_MAGNITUDE = 1e12;
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  /** The edges are in topological order, parents first. */
  record TreeDto(
      @JsonProperty("gain") @Nullable Double gain,
      @JsonProperty("scales") @Nullable List<Double> scales,
      @JsonProperty("edges") @Nullable List<@Nullable EdgeDto> edges) {}

  /** An edge without weights gets zeros. Integers may be written as 1.0. */
  record EdgeDto(
      @JsonProperty("parent") @Nullable Number parent,
      @JsonProperty("offsets") @Nullable List<@Nullable List<Number>> offsets,
      @JsonProperty("weights") @Nullable List<Double> weights) {}

  private TreeJsonCodec() {}

  /**
   * Writes one edge per line. {@code scales} are the factors from the atoms to the user's targets.
   */
  public static void write(ConvolutionalTree tree, List<Double> scales, OutputStream out)
      throws IOException {
    List<@Nullable EdgeDto> edges = new ArrayList<>();
    for (int e = 0; e < tree.edgeCount(); e++) {
      SparseKernel kernel = tree.kernel(e);
      edges.add(
          new EdgeDto(
              tree.parent(e),
              kernel.support().stream()
                  .<@Nullable List<Number>>map(tap -> List.of(tap.row(), tap.column()))
                  .toList(),
              Arrays.stream(kernel.weights()).boxed().toList()));
    }
    out.write(
        JSON.writer()
            .with(new EdgePerLinePrinter())
            .writeValueAsBytes(new TreeDto(tree.gain(), scales, edges)));
    out.write('\n');
  }

  /**
   * Reads a tree, or a bare array of edges.
   *
   * @throws InvalidInputException if the file is unreadable or invalid
   */
  public static ConvolutionalTree read(Path file) {
    try (var parser = JSON.createParser(Files.newInputStream(file))) {
      if (Files.size(file) > MAX_BYTES) {
        throw new InvalidInputException(file + " is too large for a tree: the limit is 64 MB.");
      }
      return toTree(
          file,
          parser.nextToken() == JsonToken.START_OBJECT
              ? JSON.readValue(parser, TreeDto.class)
              : new TreeDto(null, null, JSON.readerForListOf(EdgeDto.class).readValue(parser)));
    } catch (JacksonException e) {
      var location = e.getLocation();
      throw new InvalidInputException(
          "%s %s%s."
              .formatted(
                  file,
                  e instanceof StreamReadException
                      ? "is not valid JSON"
                      : "is not a tree, because a value is missing or has the wrong type",
                  location == null
                      ? ""
                      : ": see line "
                          + location.getLineNr()
                          + ", column "
                          + location.getColumnNr()),
          e);
    } catch (IOException e) {
      throw ReadErrors.wrapFailure(file.toString(), e);
    }
  }

  private static ConvolutionalTree toTree(Path file, TreeDto tree) {
    List<@Nullable EdgeDto> edges = tree.edges();
    if (edges == null || edges.isEmpty() || edges.size() > MAX_EDGES) {
      throw new InvalidInputException(
          "%s is not a tree: it needs a list of 1 to %s “edges”."
              .formatted(file, NumberFormats.formatInteger(MAX_EDGES)));
    }
    List<Integer> parents = new ArrayList<>();
    List<SparseKernel> kernels = new ArrayList<>();
    int[] depths = new int[edges.size() + 1];
    for (int e = 0; e < edges.size(); e++) {
      String prefix = "In " + file + ", edge " + e + " (counting from 0) ";
      EdgeDto edge = edges.get(e);
      if (edge == null
          || edge.parent() == null
          || !isIntegerIn(edge.parent(), ConvolutionalTree.ROOT, e - 1)) {
        throw new InvalidInputException(
            prefix + "needs a “parent” that is −1 or the index of an earlier edge.");
      }
      parents.add(edge.parent().intValue());
      depths[e + 1] = depths[parents.getLast() + 1] + 1;
      if (depths[e + 1] > MAX_DEPTH) {
        throw new InvalidInputException(prefix + "lies more than " + MAX_DEPTH + " levels deep.");
      }
      List<Offset> support = toSupport(edge.offsets(), prefix);
      kernels.add(new SparseKernel(support, toWeights(edge.weights(), support.size(), prefix)));
    }
    double gain = Objects.requireNonNullElse(tree.gain(), 1.0);
    if (gain <= 0 || !isBounded(gain)) {
      throw new InvalidInputException("In " + file + ", “gain” must be a positive number.");
    }
    return new ConvolutionalTree(parents, kernels, gain);
  }

  private static List<Offset> toSupport(
      @Nullable List<@Nullable List<Number>> offsets, String prefix) {
    if (offsets == null || offsets.isEmpty() || offsets.size() > MAX_TAPS) {
      throw new InvalidInputException(
          prefix + "needs a list of 1 to " + NumberFormats.formatInteger(MAX_TAPS) + " “offsets”.");
    }
    Set<Offset> support = new LinkedHashSet<>();
    for (List<Number> pair : offsets) {
      if (pair == null
          || pair.size() != 2
          || !pair.stream().allMatch(n -> isIntegerIn(n, -MAX_OFFSET, MAX_OFFSET))) {
        throw new InvalidInputException(
            prefix
                + "has an offset that is not a [row, column] pair of whole numbers within ±"
                + MAX_OFFSET
                + ".");
      }
      if (!support.add(new Offset(pair.getFirst().intValue(), pair.getLast().intValue()))) {
        throw new InvalidInputException(prefix + "has the same offset twice.");
      }
    }
    return List.copyOf(support);
  }

  private static double[] toWeights(@Nullable List<Double> weights, int tapCount, String prefix) {
    if (weights == null || weights.isEmpty()) {
      return new double[tapCount];
    }
    if (weights.size() != tapCount) {
      throw new InvalidInputException(
          "%shas %s but %s."
              .formatted(
                  prefix,
                  NumberFormats.formatCount(tapCount, "offset"),
                  NumberFormats.formatCount(weights.size(), "weight")));
    }
    if (!weights.stream().allMatch(TreeJsonCodec::isBounded)) {
      throw new InvalidInputException(prefix + "has a weight that is not a number within ±1e12.");
    }
    return weights.stream().mapToDouble(Double::doubleValue).toArray();
  }

  private static boolean isBounded(@Nullable Double value) {
    return value != null && Math.abs(value) <= MAX_MAGNITUDE;
  }

  private static boolean isIntegerIn(@Nullable Number value, int min, int max) {
    return value != null && value.doubleValue() == Math.clamp(value.intValue(), min, max);
  }

  /** Compact JSON, with a line for each top-level key and each edge. */
  private static final class EdgePerLinePrinter extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;

    @Override
    public void writeObjectEntrySeparator(JsonGenerator out) {
      out.writeRaw(out.streamWriteContext().getParent().inRoot() ? ",\n" : ",");
    }

    @Override
    public void writeStartObject(JsonGenerator out) {
      out.writeRaw(out.streamWriteContext().getParent().inRoot() ? "{" : "\n{");
    }

    @Override
    public void writeEndArray(JsonGenerator out, int valueCount) {
      out.writeRaw(
          "edges".equals(out.streamWriteContext().getParent().currentName()) ? "\n]" : "]");
    }
  }
}
