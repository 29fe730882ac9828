package org.kernelscope.data.options;

import java.util.List;
import java.util.Optional;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;

/** The options that say how a dataset is read. */
public final class DataParameters {
  /** Turns off the labels, the groups or the split that would otherwise be found. */
  public static final String NONE = "none";

  private static final ParameterType<Size2D> SIZE = new ParameterType.SizeType(1 << 28);

  public static final Parameter<Optional<Size2D>> SHAPE =
      Parameter.ofOptional(
          "shape", "Shape", "Of flattened rows, as 48x42; 1xN reads signals", SIZE);

  public static final Parameter<Optional<Size2D>> RESIZE =
      Parameter.ofOptional("resize", "Resize", "Scales and crops, without distorting", SIZE);

  public static final Parameter<Optional<Size2D>> TILE =
      Parameter.ofOptional("tile", "Tile", "Cuts up images or recordings at full resolution", SIZE);

  public static final Parameter<Boolean> TRANSPOSE =
      Parameter.ofFlag(
          "transpose", "Transpose", "Swaps rows and columns, for images that lie on their side");

  public static final Parameter<Boolean> COLOR =
      new Parameter<>(
          "colour",
          "",
          "Colour",
          "Keeps the channels of images; without it they are merged into grey",
          new ParameterType.BooleanType(),
          true);

  public static final Parameter<Boolean> AS_CHANNELS =
      Parameter.ofFlag(
          "as-channels",
          "As channels",
          "Reads the pages of a TIFF, or the columns of a recording, as channels");

  public static final Parameter<Optional<CountAxis>> COUNT_AXIS =
      Parameter.ofOptional(
          "count-axis",
          "Count axis",
          "The array axis that counts the images: first (rows), last (columns) or none",
          ParameterType.EnumType.of(CountAxis.class));

  public static final Parameter<Optional<String>> IMAGES =
      Parameter.ofOptional(
          "images",
          "Images",
          "The variable that holds the images",
          new ParameterType.StringType("a variable's name"));

  public static final Parameter<Optional<String>> LABELS =
      Parameter.ofOptional(
          "labels",
          "Labels",
          "The variable, column or file that holds the class labels, or none",
          new ParameterType.StringType("a name, a file or none"));

  public static final Parameter<Optional<String>> GROUPS =
      Parameter.ofOptional(
          "groups",
          "Groups",
          "The variable, column or file that says which images stay together in a split, or none",
          new ParameterType.StringType("a name, a file or none"));

  public static final Parameter<Optional<String>> SPLIT =
      Parameter.ofOptional(
          "split",
          "Split",
          "The training images: a fraction such as 0.7, 5-per-class, a split file, a directory of them, given, or none",
          new ParameterType.StringType(
              "a fraction such as 0.7, 5-per-class, a file, a directory or none"));

  public static final Parameter<Optional<String>> ROLES =
      Parameter.ofOptional(
          "roles",
          "Roles",
          "Overrides the roles of columns, variables or files, as in trial=value,site=group",
          new ParameterType.StringType("a list of NAME=ROLE"));

  public static final Parameter<Optional<String>> CHANNEL_SCALING =
      Parameter.ofOptional(
          "channel-scaling",
          "Channel scaling",
          "OFFSET:SCALE for each channel, or none; by default only channels in different units are scaled",
          new ParameterType.StringType("a list of OFFSET:SCALE, or none"));

  public static final Parameter<Boolean> KEEP_OUTLIERS =
      Parameter.ofFlag(
          "keep-outliers",
          "Keep outliers",
          "Learns from gross outliers and no-data codes as they are");

  public static final Parameter<Boolean> LEGACY_READING =
      Parameter.ofFlag(
          "legacy-reading",
          "Legacy reading",
          "Assigns roles and values as release 1.0 did, for work that it saved");

  public static final Parameter<Integer> SPLIT_SEED =
      new Parameter<>(
          "split-seed",
          "",
          "Split seed",
          "Draws the splits and the cross-validation folds",
          new ParameterType.IntegerType(0, Integer.MAX_VALUE),
          1);

  public static final List<Parameter<?>> ALL =
      List.of(
          SHAPE,
          RESIZE,
          TILE,
          TRANSPOSE,
          COLOR,
          AS_CHANNELS,
          COUNT_AXIS,
          IMAGES,
          LABELS,
          GROUPS,
          SPLIT,
          SPLIT_SEED,
          ROLES,
          CHANNEL_SCALING,
          KEEP_OUTLIERS,
          LEGACY_READING);

  private DataParameters() {}
}
