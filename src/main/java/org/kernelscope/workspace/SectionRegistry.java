package org.kernelscope.workspace;

import java.util.List;
import org.kernelscope.workspace.classify.ClassifierSettingsSection;
import org.kernelscope.workspace.classify.ComparisonHistorySection;
import org.kernelscope.workspace.classify.ComparisonSection;
import org.kernelscope.workspace.classify.TestRecordSection;
import org.kernelscope.workspace.figures.SavedFiguresSection;
import org.kernelscope.workspace.format.WorkspaceSection;
import org.kernelscope.workspace.runs.TransformRunsSection;
import org.kernelscope.workspace.runs.TreeRunsSection;
import org.kernelscope.workspace.sweeps.SweepsSection;

/** All sections that a workspace file can contain. */
final class SectionRegistry {
  static final List<WorkspaceSection<?, ?>> ALL =
      List.of(
          TransformRunsSection.SECTION,
          ClassifierSettingsSection.SECTION,
          TestRecordSection.SECTION,
          ComparisonHistorySection.SECTION,
          ComparisonSection.TABLE,
          ComparisonSection.CURVES,
          TreeRunsSection.SECTION,
          SweepsSection.SECTION,
          SavedFiguresSection.SECTION);

  private SectionRegistry() {}
}
