package org.kernelscope.lesson;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.experiment.teaching.PlaybackSpeed;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.Format1Migration;

/** A step in JSON. Lessons are written by hand, so every field is optional and has a default. */
record LessonStepDto(
    @JsonProperty("title") @Nullable String title,
    @JsonProperty("text") @Nullable String text,
    @JsonProperty("task") @Nullable String task,
    @JsonProperty("equation") @Nullable String equation,
    @JsonProperty("notes") @Nullable String notes,
    @JsonProperty("tab") @Nullable String tab,
    @JsonProperty("cards") @Nullable List<String> cards,
    @JsonProperty("controls") @Nullable List<String> controls,
    @JsonProperty("modes") @Nullable Map<String, List<String>> modes,
    @JsonProperty("inspector") @Nullable Boolean inspector,
    @JsonProperty("data") @Nullable String data,
    @JsonProperty("options") @Nullable Map<String, String> options,
    @JsonProperty("settings") @Nullable Map<String, String> settings,
    @JsonProperty("show") @Nullable Map<String, String> show,
    @JsonProperty("restart") @Nullable Boolean restart,
    @JsonProperty("action") @Nullable String action,
    @JsonProperty("image") @Nullable Integer image,
    @JsonProperty("layer") @Nullable Integer layer,
    @JsonProperty("selected") @Nullable Integer selected,
    @JsonProperty("paused") @Nullable Boolean paused,
    @JsonProperty("speed") @Nullable String speed,
    @JsonProperty("start") @Nullable KernelBankDto start,
    @JsonProperty("laterStarts") @Nullable List<KernelBankDto> laterStarts,
    @JsonProperty("sweep") @Nullable EmbeddedSweepDto sweep) {

  /** Marks a path relative to the lesson's directory. Optional in hand-written files. */
  private static final String FILE_PREFIX = "file:";

  private static final List<Parameter<?>> TRANSFORM_PARAMETERS =
      Stream.of(
              TransformParameters.ALL,
              LayerParameters.ALL,
              ClassifyParameters.SCORING_PARAMETERS,
              List.<Parameter<?>>of(ClassifyParameters.CLASSIFIER, Parameter.SEED))
          .flatMap(List::stream)
          .toList();

  /** Each kernel is a list of its taps, in (row, column, channel) order. */
  record KernelBankDto(
      @JsonProperty("height") int height,
      @JsonProperty("width") int width,
      @JsonProperty("channels") int channels,
      @JsonProperty("kernels") @Nullable List<List<Double>> kernels) {
    static KernelBankDto of(KernelBank bank) {
      BankShape shape = bank.shape();
      return new KernelBankDto(
          shape.size().height(),
          shape.size().width(),
          shape.channels(),
          IntStream.range(0, shape.count())
              .mapToObj(k -> Arrays.stream(bank.kernel(k)).boxed().toList())
              .toList());
    }

    KernelBank read() {
      List<List<Double>> rows = requireNonNullElse(kernels, List.of());
      long tapCount = (long) height * width * channels;
      if (rows.isEmpty()
          || Math.min(height, width) < 1
          || channels < 1
          || rows.stream().anyMatch(row -> row.size() != tapCount)) {
        throw new InvalidInputException(
            "Each starting kernel needs height × width × channels taps.");
      }
      return new KernelBank(
          new BankShape(rows.size(), new Size2D(height, width), channels),
          rows.stream().flatMap(List::stream).mapToDouble(tap -> tap).toArray());
    }
  }

  static LessonStepDto of(LessonStep step, ArchiveWriteContext context) {
    StepState state = step.state();
    ArchiveWriteContext.DatasetReferenceDto source =
        context.encodeDataset(new DatasetReference("", state.data(), state.dataOptions(), ""));

    return new LessonStepDto(
        step.text().title(),
        step.text().text(),
        step.text().task(),
        step.text().equation(),
        step.text().notes(),
        step.highlights().tab(),
        step.highlights().cards(),
        step.highlights().controls(),
        state.views().modes(),
        state.views().inspectorOpen(),
        source.source(),
        source.options(),
        context.encodeSettings(
            state.settings(),
            getParameters(step.highlights()).stream()
                .filter(parameter ->
                    parameter.getLayer() <= state.settings().get(LayerParameters.LAYERS))
                .toList()),
        step.suggestedChange()
            .map(change -> encodeChanges(step, change.settings(), context))
            .orElse(Map.of()),
        step.suggestedChange().map(LessonStep.SuggestedChange::restart).orElse(null),
        step.action(),
        state.imageIndex() + 1,
        state.layer(),
        state.selectedIndex() + 1,
        state.paused(),
        PlaybackSpeed.PARAMETER.type().format(state.speed()),
        state.initialKernels().map(KernelBankDto::of).orElse(null),
        state.laterKernels().stream().map(KernelBankDto::of).toList(),
        state.views().sweep().map(result -> EmbeddedSweepDto.of(result, context)).orElse(null));
  }

  /**
   * Decodes the step.
   *
   * @throws InvalidInputException if a value is invalid
   */
  LessonStep read(Path file, ArchiveReadContext context, boolean isFormat1) {
    Map<String, String> savedOptions = requireNonNullElse(options, Map.of());
    Map<String, String> savedSettings = requireNonNullElse(settings, Map.of());
    DatasetReference reference =
        context.decodeDataset(
            new ArchiveWriteContext.DatasetReferenceDto(
                "",
                resolveSource(),
                isFormat1
                    ? Format1Migration.migrateDataOptions(
                        resolveSource(), savedOptions, savedSettings)
                    : savedOptions,
                ""));
    var highlights =
        new LessonStep.StepHighlights(
            requireNonNullElse(tab, "Kernels").strip(),
            requireNonNullElse(cards, List.of()),
            requireNonNullElse(controls, List.of()));
    Optional<KernelBank> bank = Optional.ofNullable(start).map(KernelBankDto::read);
    Settings defaults = context.decodeSettings(Map.of(), getParameters(highlights));
    Settings specified = applyValues(defaults, savedSettings, highlights, context);
    Settings initialSettings =
        bank.map(kernels -> kernels.shape().applyTo(specified)).orElse(specified);
    return new LessonStep(
        new LessonStep.StepText(
            requireNonNullElse(title, ""),
            requireNonNullElse(text, ""),
            requireNonNullElse(task, ""),
            requireNonNullElse(equation, ""),
            requireNonNullElse(notes, "")),
        highlights,
        new StepState(
            reference.source(),
            reference.options(),
            initialSettings,
            bank,
            requireNonNullElse(laterStarts, List.<KernelBankDto>of()).stream()
                .map(KernelBankDto::read)
                .toList(),
            requireNonNullElse(image, 1) - 1,
            requireNonNullElse(layer, 1),
            requireNonNullElse(selected, 0) - 1,
            requireNonNullElse(paused, false),
            PlaybackSpeed.PARAMETER.parse(requireNonNullElse(speed, "full")),
            new StepViewState(
                requireNonNullElse(modes, Map.of()),
                requireNonNullElse(inspector, false),
                Optional.ofNullable(sweep).flatMap(dto -> dto.read(file)))),
        Optional.ofNullable(show)
            .filter(changes -> !changes.isEmpty())
            .map(changes ->
                new LessonStep.SuggestedChange(
                    applyValues(initialSettings, changes, highlights, context),
                    requireNonNullElse(restart, false))),
        requireNonNullElse(action, "").strip());
  }

  private String resolveSource() {
    String source = requireNonNullElse(data, BuiltInDataset.FASHION.source());
    return BuiltInDataset.findBySource(source).isPresent() || source.startsWith(FILE_PREFIX)
        ? source
        : FILE_PREFIX + source;
  }

  /** Sets each value as its control would, so that "gamma" alone sets both steps and the solver. */
  private static Settings applyValues(
      Settings base,
      Map<String, String> texts,
      LessonStep.StepHighlights highlights,
      ArchiveReadContext context) {
    Settings values = context.decodeSettings(texts, getParameters(highlights));
    Settings changed = base;
    for (Parameter<?> parameter : getParameters(highlights)) {
      changed =
          texts.containsKey(parameter.key()) ? applyValue(changed, parameter, values) : changed;
    }
    return changed;
  }

  private static <T> Settings applyValue(
      Settings settings, Parameter<T> parameter, Settings values) {
    return LayerParameters.applyChange(settings, parameter, values.get(parameter));
  }

  private static List<Parameter<?>> getParameters(LessonStep.StepHighlights highlights) {
    return switch (highlights.getLearnerType()) {
      case TransformLearnerType _ -> TRANSFORM_PARAMETERS;
      case TreeLearnerType trees -> trees.getRunParameters();
    };
  }

  private static Map<String, String> encodeChanges(
      LessonStep step, Settings target, ArchiveWriteContext context) {
    return context.encodeSettings(
        target,
        getParameters(step.highlights()).stream()
            .filter(parameter -> target.differsIn(step.state().settings(), List.of(parameter)))
            .toList());
  }
}
