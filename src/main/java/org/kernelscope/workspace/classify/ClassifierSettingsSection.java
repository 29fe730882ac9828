package org.kernelscope.workspace.classify;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.WorkspaceSection;
import tools.jackson.core.type.TypeReference;

/** The values of {@link ComparisonRecord#CLASSIFICATION_PARAMETERS}. */
public final class ClassifierSettingsSection
    extends WorkspaceSection<Settings, ClassifierSettingsSection.Dto> {
  public static final ClassifierSettingsSection SECTION = new ClassifierSettingsSection();

  /** The settings in JSON. */
  public record Dto(@JsonProperty("settings") Map<String, String> settings) {}

  private ClassifierSettingsSection() {
    super("scoring", Settings.DEFAULTS, new TypeReference<>() {});
  }

  /** Returns the subset of {@code settings} that this section stores. */
  public static Settings extractSettings(Settings settings) {
    return Settings.DEFAULTS.withValuesFrom(ComparisonRecord.CLASSIFICATION_PARAMETERS, settings);
  }

  @Override
  public Dto write(Settings settings, ArchiveWriteContext context) {
    return new Dto(context.encodeSettings(settings, ComparisonRecord.CLASSIFICATION_PARAMETERS));
  }

  @Override
  public Settings read(Dto dto, ArchiveReadContext context) {
    return context.decodeSettings(dto.settings(), ComparisonRecord.CLASSIFICATION_PARAMETERS);
  }
}
