package org.kernelscope.workspace.format;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.KernelBankReader;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.LayerParameters;

/**
 * Imported kernels in JSON.
 *
 * @param banks names the array of each layer's taps
 * @param fingerprints names the array of the training images' hashes
 */
public record InitialKernelsDto(
    @JsonProperty("kernels") List<String> banks,
    @JsonProperty("seen") String fingerprints,
    @JsonProperty("scale") Optional<Double> scale) {
  public static InitialKernelsDto of(InitialKernels imported, ArchiveWriteContext context) {
    return new InitialKernelsDto(
        imported.listBanks().stream()
            .map(bank ->
                context.addSharedArray(
                    "imported", bank, bank::toArray, KernelBankReader.getArrayShape(bank.shape())))
            .toList(),
        context.addSharedArray("seen", imported.fingerprints(), imported.fingerprints()::toArray),
        imported.scale());
  }

  public InitialKernels toInitialKernels(ArchiveReadContext context) {
    if (banks.isEmpty() || banks.size() > LayerParameters.MAX_LAYERS) {
      throw new InvalidInputException("Its imported kernels have " + banks.size() + " layers.");
    }
    List<KernelBank> layers =
        banks.stream()
            .map(name ->
                context.intern(
                    KernelBankReader.of(name, context.readArray(name), false), KernelBank.class))
            .toList();
    return new InitialKernels(
        layers.getFirst(),
        context.readSharedArray(
            fingerprints,
            TrainingFingerprints.class,
            hashes -> new TrainingFingerprints(Arrays.stream(hashes))),
        scale.filter(value -> value > 0),
        layers.subList(1, layers.size()));
  }
}
