package org.kernelscope.data.split;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.Labels;

/** A dataset and its split in a few lines, which the window and the command line both show. */
public final class DatasetSummary {
  private DatasetSummary() {}

  /** One named line of the summary. */
  public record SummaryField(String name, String value) {}

  public static List<SummaryField> of(Dataset dataset, Optional<TrainTestSplit> split) {
    List<SummaryField> fields = new ArrayList<>();
    fields.add(new SummaryField("Data", dataset.images().toString()));
    fields.add(
        new SummaryField(
            "Classes", dataset.labels().map(DatasetSummary::describeSizes).orElse("none")));
    dataset
        .groups()
        .ifPresent(groups -> fields.add(new SummaryField("Groups", describeSizes(groups))));
    split.ifPresent(trainTest ->
        fields.add(
            new SummaryField(
                "Split",
                "%s training, %s test (%s)"
                    .formatted(
                        NumberFormats.formatInteger(trainTest.training().length),
                        NumberFormats.formatInteger(trainTest.test().length),
                        trainTest.name()))));
    if (dataset.countDuplicates() > 0) {
      int leakCount = split.map(trainTest -> trainTest.countLeaks(dataset)).orElse(0);
      fields.add(
          new SummaryField(
              "Identical",
              NumberFormats.formatCount(dataset.countDuplicates(), "repeat")
                  + " of an earlier image; "
                  + (leakCount == 0
                      ? "a random split keeps them together"
                      : "this split has "
                          + NumberFormats.formatInteger(leakCount)
                          + " on both sides")));
    }
    return fields;
  }

  private static String describeSizes(Labels labels) {
    IntSummaryStatistics sizes = IntStream.of(labels.counts()).summaryStatistics();
    return NumberFormats.formatInteger(sizes.getCount())
        + ", with "
        + (sizes.getMin() == sizes.getMax()
            ? ""
            : NumberFormats.formatInteger(sizes.getMin()) + " to ")
        + NumberFormats.formatInteger(sizes.getMax())
        + " in each";
  }
}
