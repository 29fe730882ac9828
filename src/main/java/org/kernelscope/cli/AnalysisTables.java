package org.kernelscope.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.api.analysis.KernelReport;
import org.kernelscope.experiment.evaluation.PairedDifference;
import org.kernelscope.experiment.inspection.KernelSimilarity;
import org.kernelscope.experiment.inspection.ResponseSurvey;
import org.kernelscope.figure.TableFigure;

/** Arranges the results of {@code analyze} for JSON, CSV and the terminal. */
record AnalysisTables(List<KernelReport> kernels, KernelSimilarity similarity) {
  private static final String KERNELS_FILE = "kernels.csv";
  private static final String SIMILARITY_FILE = "similarity.csv";
  private static final String ACTIVATIONS_FILE = "activations.csv";
  private static final String PATCHES_FILE = "patches.csv";
  static final List<String> FILE_NAMES =
      List.of(KERNELS_FILE, SIMILARITY_FILE, ACTIVATIONS_FILE, PATCHES_FILE);

  /** Returns an object for each kernel. An empty value is written as null. */
  List<Map<String, Object>> toJson() {
    return kernels.stream()
        .map(kernel -> {
          Map<String, Object> fields = listScalars(kernel);
          fields.put("class_activations", kernel.classActivations());
          fields.put("patches", kernel.patches().stream().map(AnalysisTables::listFields).toList());
          return fields;
        })
        .toList();
  }

  List<double[]> listSimilarityRows() {
    return kernels.stream()
        .map(kernel ->
            IntStream.range(0, kernels.size())
                .mapToDouble(other -> similarity.getMatch(kernel.index(), other).similarity())
                .toArray())
        .toList();
  }

  /** Returns each of {@link #FILE_NAMES} as a table, with kernels and images counted from 0. */
  Map<String, TableFigure> toCsvTables() {
    List<List<?>> pairs = new ArrayList<>();
    List<List<?>> activations = new ArrayList<>();
    List<List<?>> patches = new ArrayList<>();
    for (KernelReport kernel : kernels) {
      for (int other = 0; other < kernels.size(); other++) {
        KernelSimilarity.Match match = similarity.getMatch(kernel.index(), other);
        pairs.add(
            List.of(
                kernel.index(),
                other,
                match.similarity(),
                match.correlation() < 0 ? -1 : 1,
                match.rowShift(),
                match.columnShift()));
      }
      kernel
          .classActivations()
          .forEach((name, mean) -> activations.add(List.of(kernel.index(), name, mean)));
      kernel
          .patches()
          .forEach(patch ->
              patches.add(
                  Stream.concat(Stream.of(kernel.index()), listFields(patch).values().stream())
                      .toList()));
    }
    return Map.of(
        KERNELS_FILE,
        toTable(
            List.copyOf(listScalars(kernels.getFirst()).keySet()),
            kernels.stream()
                .<List<?>>map(kernel -> List.copyOf(listScalars(kernel).values()))
                .toList()),
        SIMILARITY_FILE,
        toTable(
            List.of("kernel", "other", "similarity", "sign", "row_shift", "column_shift"), pairs),
        ACTIVATIONS_FILE,
        toTable(List.of("kernel", "class", "activation"), activations),
        PATCHES_FILE,
        toTable(List.of("kernel", "image", "top", "left", "height", "width", "response"), patches));
  }

  /** Returns the header and a row for each kernel, counted from 1, without the empty columns. */
  List<List<String>> formatRows() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "Kernel",
            "Nearest",
            "Similarity",
            "Peak frequency",
            "Orientation",
            "Mean feature",
            "Accuracy without it, points"));
    for (KernelReport kernel : kernels) {
      rows.add(
          List.of(
              Integer.toString(kernel.index() + 1),
              format("%d", kernel.nearest().map(match -> match.kernel() + 1)),
              format("%.3f", kernel.nearest().map(KernelSimilarity.Match::similarity)),
              format("%.3f", Optional.of(kernel.peakFrequency())),
              format("%d°", kernel.orientation().map(degrees -> Math.round(degrees) % 180)),
              format("%.4f", kernel.activation()),
              format("%s", kernel.change().map(PairedDifference::formatInterval))));
    }
    List<Integer> columns =
        IntStream.range(0, rows.getFirst().size())
            .filter(column -> rows.stream().skip(1).anyMatch(row -> !row.get(column).isEmpty()))
            .boxed()
            .toList();
    return rows.stream().map(row -> columns.stream().map(row::get).toList()).toList();
  }

  private static Map<String, Object> listScalars(KernelReport kernel) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("index", kernel.index());
    fields.put("nearest", kernel.nearest().map(KernelSimilarity.Match::kernel));
    fields.put("similarity", kernel.nearest().map(KernelSimilarity.Match::similarity).orElse(0.0));
    fields.put("peak_frequency", kernel.peakFrequency());
    fields.put("orientation", kernel.orientation());
    fields.put("activation", kernel.activation());
    fields.put("change", kernel.change().map(PairedDifference::difference));
    fields.put("ci_low", kernel.change().map(PairedDifference::low));
    fields.put("ci_high", kernel.change().map(PairedDifference::high));
    return fields;
  }

  private static Map<String, Object> listFields(ResponseSurvey.Patch patch) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("image", patch.image());
    fields.put("top", patch.region().top());
    fields.put("left", patch.region().left());
    fields.put("height", patch.region().extent().height());
    fields.put("width", patch.region().extent().width());
    fields.put("response", patch.response());
    return fields;
  }

  private static TableFigure toTable(List<String> header, List<List<?>> rows) {
    return new TableFigure(
        header,
        rows.stream()
            .map(row ->
                row.stream()
                    .map(cell ->
                        cell instanceof Optional<?> value ? format("%s", value) : cell.toString())
                    .toList())
            .toList());
  }

  private static String format(String pattern, Optional<?> value) {
    return value.map(present -> String.format(Locale.ROOT, pattern, present)).orElse("");
  }
}
