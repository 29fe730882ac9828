package org.kernelscope.experiment.sweep;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;

/**
 * The settings that a sweep evaluates. Cells are indexed with the first axis varying fastest. All
 * cells and repeats share one split and its folds.
 */
public record ParameterGrid(
    LearnerType learnerType,
    Optional<DatasetReference> data,
    Settings baseSettings,
    List<SweepAxis> axes,
    int repeatCount) {
  public static final int MAX_CELLS = 2500;

  public static final Parameter<Integer> REPEATS =
      new Parameter<>(
          "repeats",
          "",
          "Repeats",
          "Runs each cell from this many seeds, for a mean and a spread",
          new ParameterType.IntegerType(1, 100),
          1);

  /**
   * Throws an {@link InvalidInputException} unless there are one or two distinct axes and at most
   * {@code MAX_CELLS} cells.
   */
  public ParameterGrid {
    if (axes.isEmpty() || axes.size() > 2) {
      throw new InvalidInputException(
          "A sweep varies one or two parameters, as in --vary beta=0.03..3:8.");
    }
    if (axes.size() == 2 && axes.getFirst().parameter().equals(axes.getLast().parameter())) {
      throw new InvalidInputException(
          axes.getFirst().parameter().getDisplayName() + " cannot be varied against itself.");
    }
    if (axes.stream().mapToInt(v -> v.values().size()).reduce(1, Math::multiplyExact) > MAX_CELLS) {
      throw new InvalidInputException(
          "A sweep has at most "
              + NumberFormats.formatInteger(MAX_CELLS)
              + " cells. Use fewer values.");
    }
    checkLayers(axes, baseSettings);
    baseSettings = Settings.DEFAULTS.withValuesFrom(learnerType.getSweepParameters(), baseSettings);
  }

  public ParameterGrid withDataset(DatasetReference reference) {
    return new ParameterGrid(learnerType, Optional.of(reference), baseSettings, axes, repeatCount);
  }

  public int getColumnCount() {
    return axes.getFirst().values().size();
  }

  public int getRowCount() {
    return axes.size() == 1 ? 1 : axes.getLast().values().size();
  }

  public int getCellCount() {
    return getColumnCount() * getRowCount();
  }

  /** Returns the index of a cell's value on an axis. */
  public int getValueIndex(int cellIndex, int axisIndex) {
    return axisIndex == 0 ? cellIndex % getColumnCount() : cellIndex / getColumnCount();
  }

  /** Returns a cell's settings, with {@code repeatIndex} added to the seed. */
  public Settings createSettings(int cellIndex, int repeatIndex) {
    Settings settings = baseSettings;
    for (int v = 0; v < axes.size(); v++) {
      settings =
          applyValue(
              settings,
              axes.get(v).parameter(),
              axes.get(v).values().get(getValueIndex(cellIndex, v)));
    }
    return settings.with(
        Parameter.SEED, (settings.get(Parameter.SEED) + repeatIndex) & Integer.MAX_VALUE);
  }

  /** Returns a cell's values, as in "β 0.3 · μ 1". */
  public String describeCell(int cellIndex) {
    return IntStream.range(0, axes.size())
        .mapToObj(v ->
            axes.get(v).parameter().getShortName()
                + " "
                + axes.get(v).formatValue(getValueIndex(cellIndex, v)))
        .collect(Collectors.joining(" · "));
  }

  /** Returns the axes and the dataset, as in "β × μ on Yale_32x32.mat". */
  public String formatTitle() {
    return axes.stream().map(v -> v.parameter().getShortName()).collect(Collectors.joining(" × "))
        + data.map(reference -> " on " + reference.name()).orElse("");
  }

  /** Returns true if any cell trains on the dataset. */
  public boolean requiresDataset() {
    return IntStream.range(0, getCellCount())
        .anyMatch(cellIndex -> learnerType.requiresDataset(createSettings(cellIndex, 0)));
  }

  /** Returns a warning if an axis is redundant or has no effect, or else an empty string. */
  public String findWarning() {
    List<Parameter<?>> varied = axes.stream().<Parameter<?>>map(SweepAxis::parameter).toList();
    if (varied.contains(TransformParameters.LAMBDA) && varied.contains(TransformParameters.BETA)) {
      return "Sweeping λ against β repeats itself: only β/√λ shapes the kernels. Sweep β against μ instead.";
    }
    return varied.stream()
        .filter(p ->
            IntStream.range(0, getCellCount())
                .noneMatch(cellIndex -> learnerType.isApplicable(p, createSettings(cellIndex, 0))))
        .map(p -> p.getDisplayName() + " has no effect on this tree and target.")
        .collect(Collectors.joining(" "));
  }

  private static void checkLayers(List<SweepAxis> axes, Settings baseSettings) {
    int depth =
        axes.stream()
            .filter(axis -> axis.parameter().equals(LayerParameters.LAYERS))
            .flatMap(axis -> axis.values().stream())
            .mapToInt(LayerParameters.LAYERS::parse)
            .max()
            .orElse(baseSettings.get(LayerParameters.LAYERS));
    for (SweepAxis axis : axes) {
      if (axis.parameter().getLayer() > depth) {
        throw new InvalidInputException(
            "%s cannot be varied in a stack of %s. Raise --layers to %d."
                .formatted(
                    axis.parameter().getDisplayName(),
                    NumberFormats.formatCount(depth, "layer"),
                    axis.parameter().getLayer()));
      }
    }
  }

  private <T> Settings applyValue(Settings settings, Parameter<T> parameter, String text) {
    return learnerType.getUpdateRule().apply(settings, parameter, parameter.parse(text));
  }
}
