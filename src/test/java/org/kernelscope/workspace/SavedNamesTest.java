package org.kernelscope.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.io.Json;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.data.options.CountAxis;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.teaching.PlaybackSpeed;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.page.PagePreset;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.model.kernels.KernelMetadata;
import org.kernelscope.numeric.Padding;
import org.kernelscope.transform.TransformPreset;
import org.kernelscope.transform.TransformSolverType;
import org.kernelscope.tree.TreePreset;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.target.TargetAtom;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** Pins the JSON keys and enum values of released files. Release 1.0.0 wrote the fixtures. */
class SavedNamesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"", "-learn", "-classify", "-dictionary", "-atoms", "-tree-sweep"})
  void migratingWorkspacePreservesEveryValueAndArray(String suffix) throws IOException {
    Path released = copyFixture("format-1" + suffix + ".kscope");
    Path rewritten = directory.resolve("rewritten.kscope");
    WorkspaceFile.write(WorkspaceFile.read(released), rewritten);
    Map<String, String> missing = flattenWorkspace(released);
    missing.entrySet().removeAll(flattenWorkspace(rewritten).entrySet());
    assertThat(missing).isEmpty();
  }

  @Test
  void migratingLessonPreservesEveryValue() throws IOException {
    Path released = copyFixture("format-1.kslesson");
    Path rewritten = directory.resolve("rewritten.kslesson");
    LessonFile.write(LessonFile.read(released), rewritten);
    assertThat(flatten(Json.MAPPER.readTree(rewritten)))
        .containsAllEntriesOf(flatten(Json.MAPPER.readTree(released)));
  }

  @Test
  void exportedBankKeepsTrainingFingerprints() throws IOException {
    copyFixture("kernels.npy.json");
    assertThat(KernelMetadata.read(copyFixture("kernels.npy")).orElseThrow().fingerprints())
        .hasSize(400);
  }

  @Test
  void learnerTypesKeepTheirSavedNames() {
    assertThat(LearnerType.ALL).map(LearnerType::name).contains("KERNELS", "TREES");
  }

  static Stream<Arguments> listSavedEnums() {
    return Stream.of(
        Arguments.of(PagePreset.values(), "COLUMN PAGE SLIDE"),
        Arguments.of(ExportFormat.values(), "PDF SVG PNG GIF CSV TEX"),
        Arguments.of(FigureStyleParameters.Scale.values(), "SHARED EACH"),
        Arguments.of(ColorMap.values(), "DIVERGING INFERNO VIRIDIS BLUES GREY INVERSE"),
        Arguments.of(TargetAtom.values(), "CURVELET GABOR COSINE SINC MDCT CHIRP"),
        Arguments.of(TreePreset.values(), "STANDARD COMPACT WIDE BINARY"),
        Arguments.of(TreePreset.Dilation.values(), "LINEAR DYADIC NONE"),
        Arguments.of(ClassifyParameters.ReadoutKind.values(), "POOLED CODES"),
        Arguments.of(ClassifierType.values(), "NN SVM RIDGE CNN"),
        Arguments.of(FeatureType.values(), "LEARNED PCA RANDOM RAW GABOR TL DL CNN"),
        Arguments.of(
            FigureKind.values(),
            "KERNELS SPECTRA FEATURES RESPONSES COST TERMS GAP BANK COMPARISON MATCHED "
                + "DIFFERENCES CONFUSION CLASSES VALIDATION ACCURACY GROWTH SWEEP MAP CURVES "
                + "SHEET TREE FREQUENCIES BRANCH ATOMS RECONSTRUCTION CODES TILING OPERATIONS "
                + "RACE SNR SHARING SIZES TABLE1"),
        Arguments.of(TransformSolverType.values(), "PROXIMAL ACCELERATED MINIBATCH"),
        Arguments.of(TransformPreset.values(), "DEFAULT PAPER"),
        Arguments.of(BuiltInDataset.values(), "FASHION PHOTOS TEXTURES SIGNALS"),
        Arguments.of(CountAxis.values(), "FIRST LAST NONE"),
        Arguments.of(PlaybackSpeed.values(), "SLOW MEDIUM FULL"),
        Arguments.of(StopReason.values(), "NOT_YET CONVERGED ITERATION_LIMIT"),
        Arguments.of(TreeParameters.TreeSolverType.values(), "LBFGS PALM"),
        Arguments.of(TreeParameters.FitMode.values(), "IMAGE ATOMS"),
        Arguments.of(SweepMetric.values(), "VALIDATION SPARSITY SNR"),
        Arguments.of(Padding.values(), "MIRROR ZERO PERIODIC"));
  }

  @ParameterizedTest
  @MethodSource("listSavedEnums")
  void savedEnumsKeepTheirConstants(Enum<?>[] constants, String expected) {
    assertThat(Arrays.stream(constants).map(Enum::name)).contains(expected.split(" ", -1));
  }

  private Path copyFixture(String name) throws IOException {
    return WorkspaceFixtures.copyFixture(name, directory);
  }

  /** Replaces the name of each array by the checksum of its content. */
  private static Map<String, String> flattenWorkspace(Path workspace) throws IOException {
    try (var zip = new ZipFile(workspace.toFile())) {
      Map<String, String> values =
          flatten(Json.MAPPER.readTree(zip.getInputStream(zip.getEntry("workspace.json"))));
      values.replaceAll((_, value) ->
          zip.getEntry(value) == null ? value : "CRC " + zip.getEntry(value).getCrc());
      return values;
    }
  }

  /** Maps the path of every non-null value, except the versions, to its text. */
  private static Map<String, String> flatten(JsonNode root) {
    Map<String, String> values = new TreeMap<>();
    try (JsonParser parser = Json.MAPPER.treeAsTokens(root)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
          values.put(parser.streamReadContext().pathAsPointer().toString(), parser.getString());
        }
      }
    }
    values.keySet().removeAll(List.of("/format", "/kernelscope"));
    return values;
  }
}
