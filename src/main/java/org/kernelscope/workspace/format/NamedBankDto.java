package org.kernelscope.workspace.format;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Optional;
import org.kernelscope.model.kernels.NamedBank;

/** A {@link NamedBank} in JSON. */
public record NamedBankDto(
    @JsonProperty("name") String name, @JsonProperty("bank") InitialKernelsDto kernels) {
  public static NamedBankDto of(NamedBank bank, ArchiveWriteContext context) {
    return new NamedBankDto(bank.name(), InitialKernelsDto.of(bank.kernels(), context));
  }

  public static Optional<List<NamedBankDto>> encodeBanks(
      List<NamedBank> banks, ArchiveWriteContext context) {
    return Optional.of(banks.stream().map(bank -> of(bank, context)).toList());
  }

  /** {@code dtos} is empty in files that predate imported banks. */
  public static List<NamedBank> decodeBanks(
      Optional<List<NamedBankDto>> dtos, ArchiveReadContext context) {
    return dtos.orElse(List.of()).stream().map(dto -> dto.toNamedBank(context)).toList();
  }

  public NamedBank toNamedBank(ArchiveReadContext context) {
    return new NamedBank(name, kernels.toInitialKernels(context));
  }
}
