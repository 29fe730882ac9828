package org.kernelscope.figure.spec;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.figure.page.PagePreset;
import org.kernelscope.figure.paint.FigureStyleParameters;

/** Every figure that can be drawn from a workspace. Saved files hold these names. */
public enum FigureKind implements HasDisplayName {
  KERNELS("Kernels", LearnerType.KERNELS),
  SPECTRA("Spectra", LearnerType.KERNELS),
  FEATURES("Features", LearnerType.KERNELS),
  RESPONSES("Responses", LearnerType.KERNELS),
  SCORED("Scored features", LearnerType.KERNELS),
  COST("Cost", LearnerType.KERNELS),
  TERMS("Terms of the cost", LearnerType.KERNELS),
  GAP("Gap to the lowest cost", LearnerType.KERNELS),
  BANK("Use of the bank", LearnerType.KERNELS),
  WEIGHTS("Weights on earlier kernels", LearnerType.KERNELS),
  PIPELINE("Pipeline", LearnerType.KERNELS),
  STRONGEST("Strongest patches", LearnerType.KERNELS),
  LOCATION("Location of the highest response", LearnerType.KERNELS),
  TAPS("A kernel’s taps", LearnerType.KERNELS),
  SPECTRUM("A kernel’s spectrum", LearnerType.KERNELS),
  HISTOGRAM("A kernel’s responses", LearnerType.KERNELS),
  NEAREST("Nearest kernel", LearnerType.KERNELS),
  SIMILARITY("Similarity of the kernels", LearnerType.KERNELS),
  ACTIVATION("Activation by class", LearnerType.KERNELS),
  IMPORTANCE("Importance of the kernels", LearnerType.KERNELS),
  INVERSION("Reconstruction from features", LearnerType.KERNELS),
  EVIDENCE("Class evidence", LearnerType.KERNELS),
  COMPARISON("Costs compared"),
  MATCHED("Runs side by side"),
  DIFFERENCES("Differences between runs"),
  CONFUSION("Confusion matrix"),
  CLASSES("Accuracy by class"),
  VALIDATION("Validation beside the controls"),
  DEPTH("Accuracy by depth"),
  ACCURACY("Accuracy table"),
  GROWTH("Accuracy against training size"),
  SWEEP("Sweep"),
  MAP("Sweep as a heat map"),
  CURVES("Sweep as curves"),
  SHEET("Contact sheet"),
  TREE("The tree", LearnerType.TREES),
  FREQUENCIES("The tree in frequency", LearnerType.TREES),
  BRANCH("A branch’s composition", LearnerType.TREES),
  ATOMS("Atoms", LearnerType.TREES),
  RECONSTRUCTION("Truth beside estimate", LearnerType.TREES),
  CODES("Codes", LearnerType.TREES),
  TILING("Frequency tiling", LearnerType.TREES),
  OPERATIONS("Operations", LearnerType.TREES),
  RACE("Solvers’ cost against time", LearnerType.TREES),
  SNR("Solvers’ SNR against time", LearnerType.TREES),
  SHARING("SNR against operations", LearnerType.TREES),
  SIZES("Kernels of four sizes"),
  TABLE1("Table 1");

  /** The papers' own figures. */
  public static final List<FigureKind> PRESETS = List.of(SIZES, TABLE1, TREE, RECONSTRUCTION);

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // Learner types have no state.
  private final Optional<LearnerType> learnerType;

  FigureKind(String title) {
    this.title = title;
    learnerType = Optional.empty();
  }

  /** For a figure of one run at one iteration, which has a panel for each of several runs. */
  FigureKind(String title, LearnerType learnerType) {
    this.title = title;
    this.learnerType = Optional.of(learnerType);
  }

  @Override
  public String getDisplayName() {
    return title;
  }

  LearnerType getDefaultLearnerType() {
    return learnerType.orElse(LearnerType.KERNELS);
  }

  /** Whether it shows one run at one iteration. */
  public boolean isSingleRun() {
    return learnerType.isPresent();
  }

  /**
   * Whether it shows a choice of runs, unlike the figures of a sweep, a table or a paper's
   * experiment.
   */
  public boolean takesRuns() {
    return isSingleRun() || List.of(COMPARISON, MATCHED, DIFFERENCES).contains(this) || isScore();
  }

  /** Whether it shows the classification scores of one run. */
  public boolean isScore() {
    return List.of(CONFUSION, CLASSES).contains(this) || hasControls();
  }

  /** Whether it shows validation scores of the controls too. */
  public boolean hasControls() {
    return this == VALIDATION || this == DEPTH;
  }

  /** Returns the initial style. */
  public Settings getDefaultStyle() {
    Settings style =
        List.of(SIZES, TABLE1, ACCURACY, PIPELINE, TREE, FREQUENCIES).contains(this)
            ? PagePreset.PAGE.applyTo(Settings.DEFAULTS)
            : Settings.DEFAULTS;
    return this == SIZES ? style.with(FigureStyleParameters.TILE_COLUMNS, Optional.of(3)) : style;
  }

  /** Returns the value of {@code --view}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
