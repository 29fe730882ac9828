package org.kernelscope.workspace.classify;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.NpyArray;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.evaluation.TestResult;
import org.kernelscope.model.kernels.KernelBankReader;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.WorkspaceSection;
import tools.jackson.core.type.TypeReference;

/** The last score on test images. */
public final class TestRecordSection
    extends WorkspaceSection<Optional<TestRecord>, TestRecordSection.Dto> {
  public static final TestRecordSection SECTION = new TestRecordSection();

  /**
   * The score in JSON.
   *
   * @param kernels names the first layer's array, or is empty
   * @param laterKernels names the arrays of any later layers
   * @param predictions names an array whose rows are an image, its true class, its predicted class
   *     and, if the margins were recorded and are finite, its margin
   */
  public record Dto(
      @JsonProperty("data") ArchiveWriteContext.DatasetReferenceDto data,
      @JsonProperty("settings") Map<String, String> settings,
      @JsonProperty("method") String method,
      @JsonProperty("kernels") String kernels,
      @JsonProperty("classes") List<String> classes,
      @JsonProperty("answers") String predictions,
      @JsonProperty("neighbours") Map<Integer, List<Integer>> neighbors,
      @JsonProperty("later-layers") Optional<List<String>> laterKernels) {}

  private TestRecordSection() {
    super("test", Optional.empty(), new TypeReference<>() {});
  }

  @Override
  public Dto write(Optional<TestRecord> value, ArchiveWriteContext context) {
    TestRecord record = value.orElseThrow();
    List<ClassificationResult.Prediction> predictions = record.result().score().predictions();
    int width =
        record.result().score().hasMargins()
                && predictions.stream().allMatch(p -> Double.isFinite(p.margin()))
            ? 4
            : 3;
    double[] rows =
        predictions.stream()
            .flatMapToDouble(
                p -> DoubleStream.of(p.image(), p.actual(), p.predicted(), p.margin()).limit(width))
            .toArray();
    List<String> kernels = new ArrayList<>();
    for (KernelBank bank : record.banks()) {
      kernels.add(
          context.addArray(
              kernels.isEmpty() ? "test/kernels" : "test/layer" + (kernels.size() + 1) + "/kernels",
              bank.toArray(),
              KernelBankReader.getArrayShape(bank.shape())));
    }
    return new Dto(
        context.encodeDataset(record.data()),
        context.encodeSettings(record.settings(), ComparisonRecord.PARAMETERS),
        record.method(),
        kernels.isEmpty() ? "" : kernels.getFirst(),
        record.classNames(),
        context.addArray("test/answers", rows, predictions.size(), width),
        record.result().neighbors(),
        Optional.of(kernels.stream().skip(1).toList()).filter(names -> !names.isEmpty()));
  }

  @Override
  public Optional<TestRecord> read(Dto dto, ArchiveReadContext context) {
    NpyArray array = context.readArray(dto.predictions());
    double[] rows = array.values();
    int width = Arrays.equals(array.shape(), new int[] {rows.length / 4, 4}) ? 4 : 3;
    List<ClassificationResult.Prediction> predictions =
        IntStream.range(0, rows.length / width)
            .map(row -> row * width)
            .mapToObj(i ->
                new ClassificationResult.Prediction(
                    (int) rows[i],
                    (int) rows[i + 1],
                    (int) rows[i + 2],
                    width == 4 ? rows[i + 3] : 0))
            .toList();
    int classCount = dto.classes().size();
    if (predictions.isEmpty()
        || predictions.stream()
            .flatMapToInt(a -> IntStream.of(a.actual(), a.predicted()))
            .anyMatch(c -> c < 0 || c >= classCount)) {
      throw new InvalidInputException(dto.predictions() + " does not match the classes.");
    }
    return Optional.of(
        new TestRecord(
            context.decodeDataset(dto.data()),
            context.decodeSettings(dto.settings(), ComparisonRecord.PARAMETERS),
            dto.method(),
            Stream.concat(Stream.of(dto.kernels()), dto.laterKernels().orElse(List.of()).stream())
                .filter(name -> !name.isEmpty())
                .map(name -> KernelBankReader.of(name, context.readArray(name), false))
                .toList(),
            dto.classes(),
            new TestResult(new ClassificationResult(classCount, predictions), dto.neighbors())));
  }
}
