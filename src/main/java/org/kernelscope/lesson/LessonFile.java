package org.kernelscope.lesson;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.io.Json;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.Format1Migration;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** A .kslesson file: JSON that can be edited by hand. Its paths are relative to its directory. */
public final class LessonFile {
  public static final String EXTENSION = ".kslesson";

  private static final int FORMAT_VERSION = 3;
  private static final long MAX_BYTES = 64L << 20;

  private static final JsonMapper MAPPER =
      Json.MAPPER
          .rebuild()
          .disable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
          .changeDefaultNullHandling(nulls -> nulls.withContentNulls(Nulls.FAIL))
          .changeDefaultPropertyInclusion(
              inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_EMPTY))
          .build();

  record Dto(
      @JsonProperty("format") @Nullable Integer format,
      @JsonProperty("title") @Nullable String title,
      @JsonProperty("steps") @Nullable List<LessonStepDto> steps) {}

  private LessonFile() {}

  public static boolean hasExtension(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(EXTENSION);
  }

  /**
   * Writes the file atomically.
   *
   * @throws InvalidInputException if it cannot be written
   */
  public static void write(Lesson lesson, Path file) {
    var context = new ArchiveWriteContext(file);
    var dto =
        new Dto(
            FORMAT_VERSION,
            lesson.title(),
            lesson.steps().stream().map(step -> LessonStepDto.of(step, context)).toList());
    AtomicFileWriter.write(file, out -> out.write(MAPPER.writeValueAsBytes(dto)));
  }

  /**
   * Reads and validates the file.
   *
   * @throws InvalidInputException if it is missing or invalid
   */
  public static Lesson read(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new InvalidInputException("There is no lesson file “" + file + "”.");
    }
    try (var in = Files.newInputStream(file)) {
      if (Files.size(file) > MAX_BYTES) {
        throw new InvalidInputException("It is larger than the limit of 64 MB.");
      }
      return parse(in, file);
    } catch (IOException | JacksonException | InvalidInputException e) {
      throw new InvalidInputException(
          file + " cannot be opened as a lesson. " + describeFailure(e), e);
    }
  }

  static Lesson readBundled(String name) {
    try (var in =
        Objects.requireNonNull(
            LessonFile.class.getResourceAsStream("/lessons/" + name + EXTENSION))) {
      return parse(in, Path.of(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Lesson parse(InputStream in, Path file) {
    JsonNode tree = MAPPER.readTree(in);
    if (tree.path("format").asInt(1) > FORMAT_VERSION) {
      throw new InvalidInputException("It was saved by a newer Kernelscope, so update this one.");
    }
    Dto dto = tree.isObject() ? MAPPER.treeToValue(tree, Dto.class) : new Dto(null, null, null);
    List<LessonStepDto> stepDtos = Objects.requireNonNullElse(dto.steps(), List.of());
    if (stepDtos.isEmpty()) {
      throw new InvalidInputException("It has no steps.");
    }
    int format = Objects.requireNonNullElse(dto.format(), 1);
    boolean isFormat1 = format <= 1;
    var context = new ArchiveReadContext(file, _ -> new byte[0], getDefaults(format));
    List<LessonStep> steps = new ArrayList<>();
    for (LessonStepDto step : stepDtos) {
      try {
        steps.add(step.read(file, context, isFormat1));
      } catch (InvalidInputException e) {
        throw new InvalidInputException("Step " + (steps.size() + 1) + ": " + e.getMessage(), e);
      }
    }
    return new Lesson(Objects.requireNonNullElse(dto.title(), "Lesson"), steps);
  }

  /** The values of the settings that a lesson omits. */
  private static Settings getDefaults(int format) {
    return switch (format) {
      case FORMAT_VERSION -> Settings.DEFAULTS;
      case 2 ->
          TransformParameters.withPaperObjective(Settings.DEFAULTS)
              .with(ClassifyParameters.UNIT_RESPONSE, false)
              .with(ClassifyParameters.ENERGY, 0.0);
      default -> Format1Migration.DEFAULTS;
    };
  }

  private static String describeFailure(Exception failure) {
    return switch (failure) {
      case UnrecognizedPropertyException unknown ->
          "Lessons have no field “" + unknown.getPropertyName() + "”.";
      case DatabindException mismatch ->
          "The value of “%s” is of the wrong kind."
              .formatted(
                  mismatch.getPath().stream()
                      .map(JacksonException.Reference::getPropertyName)
                      .filter(Objects::nonNull)
                      .collect(Collectors.joining("/")));
      case JacksonException json when json.getLocation() != null ->
          "It is not valid JSON at line " + json.getLocation().getLineNr() + ".";
      default -> String.valueOf(failure.getMessage());
    };
  }
}
