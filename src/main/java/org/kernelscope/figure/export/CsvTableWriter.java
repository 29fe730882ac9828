package org.kernelscope.figure.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.kernelscope.core.io.CsvEscaping;
import org.kernelscope.figure.TableFigure;

/**
 * Writes a table as CSV, with text escaped so that spreadsheets do not evaluate it as a formula.
 */
public final class CsvTableWriter {

  private CsvTableWriter() {}

  /**
   * CSV has no standard comment syntax, so the metadata is the first cell of an extra last column.
   */
  public static void write(TableFigure table, FigureMetadata metadata, OutputStream out)
      throws IOException {
    try (var csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
      csv.writeRecord(escapeRow(table.header(), metadata, "origin"));
      String metadataText = String.join(" | ", metadata.toLines());
      for (List<String> row : table.rows()) {
        csv.writeRecord(escapeRow(row, metadata, metadataText));
        metadataText = "";
      }
    }
  }

  private static List<String> escapeRow(
      List<String> row, FigureMetadata metadata, String metadataCell) {
    return Stream.concat(
            row.stream(), Stream.of(metadataCell).filter(_ -> !metadata.entries().isEmpty()))
        .map(CsvEscaping::escapeFormula)
        .toList();
  }
}
