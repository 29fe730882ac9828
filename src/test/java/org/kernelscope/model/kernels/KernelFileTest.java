package org.kernelscope.model.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.NpyArray;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.model.ModelFixtures;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.file.ModelExporter;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.KernelLayout;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.KernelBank;

class KernelFileTest {
  private final List<String> notes = new ArrayList<>();

  @TempDir private Path directory;

  @ParameterizedTest
  @CsvSource({
    "pytorch.npy, pytorch, 2d", "keras.npy, keras, 2d", "kernelscope.npy, auto, 2d",
    "sporco.npy, sporco, 2d", "state.npz, auto, 2d", "matlab.mat, matlab, 2d",
    "cells.mat, matlab, 2d", "plain.h5, pytorch, 2d", "f16.safetensors, auto, 2d",
    "bf16.safetensors, auto, 2d", "f32.safetensors, auto, 2d", "f64.safetensors, auto, 2d",
    "network.onnx, auto, 2d", "external.onnx, auto, 2d", "typed.onnx, auto, 2d",
    "network.keras, auto, 2d", "network.weights.h5, auto, 2d", "network.h5, auto, 2d",
    "pytorch1d.npy, pytorch, 1d", "sporco1d.npy, sporco, 1d", "conv1d.safetensors, auto, 1d",
    "conv1d.onnx, auto, 1d", "conv1d.weights.h5, auto, 1d"
  })
  void responsesEqualThoseOfPyTorch(String file, String layout, String dimensions) {
    ImageStack input = readImage("1d".equals(dimensions) ? "signal.npy" : "image.npy");
    KernelBank bank =
        readBank(
            KernelFixtures.getPath(file),
            Settings.DEFAULTS.withText(KernelLayout.PARAMETER, layout),
            Optional.of(input));
    ImageStack responses =
        new ConvolutionLayer(bank, new ImageStatistics(0, 1), Padding.ZERO, 0)
            .computeResponses(input, 0, Region.covering(input.extent()));
    double[] expected =
        NpyArray.read(KernelFixtures.getPath("responses" + dimensions + ".npy")).values();
    int area = (int) input.extent().area();
    assertThat(responses.pixelCount()).isEqualTo(expected.length);
    for (int i = 0; i < expected.length; i++) {
      assertThat((double) responses.copyImage(i / area)[i % area])
          .isCloseTo(expected[i], within(1e-4));
    }
  }

  @Test
  void severalTensorsNeedAChoice() {
    Path file = KernelFixtures.getPath("network.onnx");
    assertThatThrownBy(() -> readBank(file, Settings.DEFAULTS, Optional.empty()))
        .isInstanceOf(AmbiguousInputException.class)
        .hasMessageContainingAll("--tensor 0.weight for (4, 3, 3, 5)", "--tensor 2.weight");
    assertThatThrownBy(() ->
            readBank(file, Settings.DEFAULTS.withText(KernelLayout.TENSOR, "x"), Optional.empty()))
        .hasMessageContainingAll("“x”", "2.weight (2, 4, 3, 3)");
    assertThat(
            readBank(
                    file,
                    Settings.DEFAULTS.withText(KernelLayout.TENSOR, "2.weight"),
                    Optional.empty())
                .shape())
        .isEqualTo(new BankShape(2, Size2D.square(3), 4));
    assertThat(notes).anyMatch(note -> note.contains("“strides” above 1"));
  }

  /** The data column is height × width × channels, or empty for no data. */
  @ParameterizedTest
  @CsvSource({
    "16 3 3 3, 32 32 3, ambiguous", "16 3 3 3, , ambiguous", "8 8 32, 32 32 1, ambiguous",
    "8 8 32, , ambiguous", "8 12 32, , ambiguous", "16 1 5 5, 32 32 1, ambiguous",
    "3 3 3 16, 32 32 3, ambiguous", "5 5 5, , ambiguous", "31 4, 1 64 1, ambiguous",
    "12 5 5, 32 32 1, 12 of 5 × 5", "12 5 5, , 12 of 5 × 5", "6 3 7, 32 32 1, 6 of 3 × 7",
    "12 5 5 3, 32 32 3, 12 of 5 × 5 × 3", "12 1 31, 1 64 1, 12 of 1 × 31",
        "12 1 31, , 12 of 1 × 31",
    "4 1 9 2, 1 64 2, 4 of 1 × 9 × 2", "4 31, 1 64 1, 4 of 1 × 31", "5 5, 32 32 1, 1 of 5 × 5"
  })
  void plainArrayHasOurLayoutUnlessAnotherIsAsPlausible(String shape, String data, String expected)
      throws IOException {
    Path file = writeAsNumPy(parseIntegers(shape), false);
    Optional<ImageStack> images = Optional.ofNullable(data).map(KernelFileTest::createImage);
    if ("ambiguous".equals(expected)) {
      assertThatThrownBy(() -> readBank(file, Settings.DEFAULTS, images))
          .isInstanceOf(AmbiguousInputException.class)
          .hasMessageContaining("--kernel-layout");
    } else {
      assertThat(readBank(file, Settings.DEFAULTS, images).shape()).hasToString(expected);
      assertThat(notes).singleElement().asString().contains("Kernelscope’s layout");
    }
  }

  @Test
  void singlePrecisionSignalKernelsMayBeFlipped() throws IOException {
    Path file = writeAsNumPy(new int[] {12, 1, 31}, true);
    assertThatThrownBy(() -> readBank(file, Settings.DEFAULTS, Optional.of(createImage("1 64 1"))))
        .hasMessageContaining("--kernel-layout pytorch");
  }

  @ParameterizedTest
  @CsvSource({
    "a.npy, 8, 3, 3, 3",
    "a.mat, 8, 3, 3, 3",
    "a.mat, 5, 5, 5, 1",
    "a.mat, 4, 1, 9, 1",
    "a.mat, 1, 4, 1, 1"
  })
  void exportReadsBackWithoutItsMetadata(
      String name, int count, int height, int width, int channels) {
    KernelBank bank =
        KernelBank.random(new BankShape(count, new Size2D(height, width), channels), 1);
    Path file = directory.resolve(name);
    ArrayWriter.write(
        file, "kernels", bank.toArray(), KernelBankReader.getArrayShape(bank.shape()));
    assertThat(readBank(file, Settings.DEFAULTS, Optional.empty())).isEqualTo(bank);
    assertThat(notes).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"model.onnx", "model.npz", "model.mat"})
  void modelExportReadsBackExactly(String name) {
    TrainedModel model = ModelFixtures.train(directory, Size2D.square(12), 3, "layers=2");
    Path file = directory.resolve(name);
    ModelExporter.export(model, file);
    List<KernelBank> banks = model.features().stack().listBanks();
    assertThat(readBank(file, Settings.DEFAULTS, Optional.of(createImage("12 12 3"))))
        .isEqualTo(banks.getFirst());
    assertThat(
            readBank(
                file,
                Settings.DEFAULTS.withText(KernelLayout.TENSOR, "layer2_kernels"),
                Optional.empty()))
        .isEqualTo(banks.getLast());
  }

  @Test
  void matFileHasMatlabsLayout() {
    Path file = directory.resolve("a.mat");
    ArrayWriter.write(file, "D", new Random(1).doubles(8 * 8 * 32).toArray(), 8, 8, 32);
    assertThat(readBank(file, Settings.DEFAULTS, Optional.empty()).shape())
        .hasToString("32 of 8 × 8");
  }

  @ParameterizedTest
  @CsvSource({
    "state.pt, torch.load",
    "legacy.pth, torch.load",
    "bank.pkl, pickle.load",
    "objects.npy, allow_pickle",
    "objects.npz, [\"model\"]"
  })
  void pickleIsRefusedWithItsConversion(String name, String call) {
    assertThatThrownBy(
            () -> KernelFile.open(KernelFixtures.getPath(name), ExecutionContext.SEQUENTIAL))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("Python: import numpy", call, "numpy.savez(", name + ".npz");
  }

  @Test
  void missingExternalDataIsNamed() throws IOException {
    Path file = Files.copy(KernelFixtures.getPath("external.onnx"), directory.resolve("a.onnx"));
    assertThatThrownBy(() -> readBank(file, Settings.DEFAULTS, Optional.of(readImage("image.npy"))))
        .hasMessageContaining("external.onnx.data");
  }

  private KernelBank readBank(Path file, Settings options, Optional<ImageStack> images) {
    return InitialKernels.read(file, options, images, ExecutionContext.SEQUENTIAL, notes::add)
        .bank();
  }

  /** Writes random values with NumPy's spelling of the header. */
  private Path writeAsNumPy(int[] shape, boolean singlePrecision) throws IOException {
    Path file = directory.resolve("bank.npy");
    int count = Arrays.stream(shape).reduce(1, Math::multiplyExact);
    double[] values =
        new Random(1).doubles(count).map(v -> singlePrecision ? (float) v : v).toArray();
    ArrayWriter.write(file, "", values, shape);
    String content = Files.readString(file, StandardCharsets.ISO_8859_1);
    return Files.writeString(
        file, content.replaceFirst(",\\)} ", "), }"), StandardCharsets.ISO_8859_1);
  }

  private static int[] parseIntegers(String text) {
    return Arrays.stream(text.split(" ")).mapToInt(Integer::parseInt).toArray();
  }

  private static ImageStack createImage(String shapeText) {
    int[] shape = parseIntegers(shapeText);
    return ImageStack.wrap(
        new Size2D(shape[0], shape[1]), shape[2], new float[shape[0] * shape[1] * shape[2]]);
  }

  private static ImageStack readImage(String name) {
    NpyArray array = NpyArray.read(KernelFixtures.getPath(name));
    int[] shape = array.shape();
    return new KernelBank(
            new BankShape(1, new Size2D(shape[0], shape[1]), shape[2]), array.values())
        .toStack();
  }
}
