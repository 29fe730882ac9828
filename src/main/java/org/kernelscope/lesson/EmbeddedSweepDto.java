package org.kernelscope.lesson;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.io.Json;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.sweeps.SweepsSection;
import tools.jackson.databind.JsonNode;

/** A sweep in a lesson file: a workspace's sweeps section, and its .npy entries in Base64. */
record EmbeddedSweepDto(
    @JsonProperty("section") @Nullable JsonNode section,
    @JsonProperty("arrays") @Nullable Map<String, byte[]> arrays) {
  static EmbeddedSweepDto of(SweepResult sweep, ArchiveWriteContext context) {
    JsonNode section =
        Json.MAPPER.valueToTree(SweepsSection.SECTION.write(List.of(sweep), context));
    Map<String, byte[]> arrays = new TreeMap<>();
    context.getArrays().forEach((name, writer) -> arrays.put(name, encodeEntry(writer)));
    context.getArrays().clear();
    return new EmbeddedSweepDto(section, arrays);
  }

  /** Decodes the sweep. Its paths are relative to the directory of {@code file}. */
  Optional<SweepResult> read(Path file) {
    var context = new ArchiveReadContext(file, this::getEntry, Settings.DEFAULTS);
    return Optional.ofNullable(section)
        .map(node -> Json.MAPPER.treeToValue(node, SweepsSection.Dto.class))
        .flatMap(dto -> SweepsSection.SECTION.read(dto, context).stream().findFirst());
  }

  private byte[] getEntry(String name) {
    byte[] entry = arrays == null ? null : arrays.get(name);
    if (entry == null) {
      throw new InvalidInputException("The sweep has no array “" + name + "”.");
    }
    return entry;
  }

  private static byte[] encodeEntry(AtomicFileWriter.ContentWriter writer) {
    var out = new ByteArrayOutputStream();
    try {
      writer.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
