package org.kernelscope.api.models;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.kernelscope.core.io.CsvEscaping;
import org.kernelscope.data.source.LoadedImage;

/**
 * Writes predictions as they arrive: the image's name, its predicted class, the score of each class
 * and, if the data has labels, its label.
 */
public final class PredictionCsvWriter implements Consumer<PredictionBatch> {
  private final CsvWriter csv;
  private final List<String> classNames;
  private boolean hasHeader;
  private boolean isLabeled;

  /**
   * Creates a writer.
   *
   * @param classNames the model's classes
   * @param out the destination, which the caller closes
   */
  public PredictionCsvWriter(List<String> classNames, OutputStream out) {
    this.classNames = classNames;
    csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
  }

  @Override
  public void accept(PredictionBatch batch) {
    if (!hasHeader) {
      isLabeled = !batch.items().getFirst().annotation().label().isEmpty();
      csv.writeRecord(
          Stream.of(
                  Stream.of("name", "class"),
                  classNames.stream().map(name -> "score " + name),
                  Stream.of("label").filter(_ -> isLabeled))
              .flatMap(fields -> fields)
              .toList());
      hasHeader = true;
    }
    for (int i = 0; i < batch.items().size(); i++) {
      LoadedImage item = batch.items().get(i);
      List<String> fields =
          new ArrayList<>(
              List.of(
                  CsvEscaping.escapeFormula(item.name()),
                  CsvEscaping.escapeFormula(batch.predictions().get(i))));
      for (float score : batch.scores().row(i)) {
        fields.add(Float.toString(score));
      }
      if (isLabeled) {
        fields.add(CsvEscaping.escapeFormula(item.annotation().label()));
      }
      csv.writeRecord(fields);
    }
    try {
      csv.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
