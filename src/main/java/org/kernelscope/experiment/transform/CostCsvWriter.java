package org.kernelscope.experiment.transform;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.DoubleStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.transform.CostHistory;
import org.kernelscope.transform.ObjectiveTerms;

/** A run's costs as CSV, one row for the start and one for each iteration. */
public final class CostCsvWriter {
  private CostCsvWriter() {}

  public static void write(CostHistory history, OutputStream out) throws IOException {
    try (var csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
      csv.writeRecord(
          "iteration",
          "cost",
          "fit",
          "sparsity",
          "weight_decay",
          "diversity",
          "data_share",
          "locality",
          "overlap");
      for (CostHistory.Entry entry : history.entries()) {
        ObjectiveTerms cost = entry.cost();
        csv.writeRecord(
            DoubleStream.of(
                    entry.iteration(),
                    cost.total(),
                    cost.fit(),
                    cost.sparsity(),
                    cost.weightDecay(),
                    cost.diversity(),
                    entry.sampleFraction(),
                    cost.locality(),
                    cost.overlap())
                .mapToObj(NumberFormats::formatExact)
                .toList());
      }
    }
  }
}
