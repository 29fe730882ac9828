package org.kernelscope.data.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.SizeLimits;

/**
 * How a text file separates its fields, detected from its first lines.
 *
 * @param padsQuotes whether spaces adjoin quotes, which needs the library's slower parser
 * @param packedColumn the column whose cells each list all the values of a row, or −1
 * @param packedLength the number of values in such a cell
 */
record CsvDialect(char separator, boolean padsQuotes, int packedColumn, int packedLength) {
  private static final int SAMPLED_LINES = 50;
  private static final int SAMPLED_BYTES = 1 << 22;
  private static final int MIN_PACKED_LENGTH = 8;

  /** Takes the first separator that most lines share. A comma is late: it may be a decimal mark. */
  static CsvDialect detect(FileEntry file, LoadContext context) {
    byte[] head = context.read(file, in -> in.readNBytes(SAMPLED_BYTES));
    var text = new String(head, StandardCharsets.ISO_8859_1).replace("\0", "");
    boolean padsQuotes = text.contains(" \"") || text.contains("\" ");
    for (char separator : "\t;|, ".toCharArray()) {
      var dialect =
          new CsvDialect(separator, padsQuotes && separator != ' ' && separator != '\t', -1, 0);
      List<CsvRow> rows = dialect.readFirstRows(head);
      long splitCount = rows.stream().filter(row -> row.fields().size() > 1).count();
      if (separator == ' '
          ? 4 * splitCount > 3L * rows.size()
          : 2 * splitCount >= rows.size()
              && rows.reversed().stream().limit(3).anyMatch(row -> row.fields().size() > 1)) {
        return dialect.withPackedColumn(rows.get(rows.size() / 2));
      }
    }
    return new CsvDialect(',', padsQuotes, -1, 0);
  }

  /** Returns the rows that are not empty. */
  Iterator<CsvRow> readRows(InputStream in) {
    CsvRecordHandler handler =
        CsvRecordHandler.of(builder -> builder.maxFields(SizeLimits.MAX_COLUMNS));
    return CsvReader.builder()
        .fieldSeparator(separator)
        .detectBomHeader(true)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .trimWhitespacesAroundQuotes(padsQuotes)
        .build(handler, in)
        .stream()
        .map(this::toRow)
        .filter(row -> !row.fields().isEmpty())
        .iterator();
  }

  private CsvDialect withPackedColumn(CsvRow row) {
    for (int column = 0; column < row.fields().size(); column++) {
      List<String> values =
          row.getField(column).length() > MIN_PACKED_LENGTH
              ? unpack(row.getField(column))
              : List.of();
      if (values.size() >= MIN_PACKED_LENGTH
          && values.stream().allMatch(CsvNumberParser::isNumber)) {
        return new CsvDialect(separator, padsQuotes, column, values.size());
      }
    }
    return this;
  }

  private CsvRow toRow(CsvRecord record) {
    List<String> fields = new ArrayList<>(record.getFieldCount());
    for (int i = 0; i < record.getFieldCount(); i++) {
      String field = record.getField(i).replace('\u00a0', ' ').strip();
      if (field.length() > 1 && field.charAt(0) == '"' && field.endsWith("\"")) {
        fields.add(field.substring(1, field.length() - 1));
      } else if (separator != ' ' || !field.isEmpty()) {
        fields.add(field);
      }
    }
    var row = new CsvRow(record.getStartingLineNumber(), fields, fields.size());
    while (!fields.isEmpty() && fields.getLast().isEmpty()) {
      fields.removeLast();
    }
    if (packedColumn < 0 || packedColumn >= fields.size()) {
      return row;
    }
    List<String> values = unpack(fields.get(packedColumn));
    boolean isHeader = !values.isEmpty() && CsvNumberParser.isWord(values.getFirst());
    return row.withExpandedField(
        packedColumn,
        isHeader
            ? IntStream.range(0, packedLength).mapToObj(i -> fields.get(packedColumn) + i).toList()
            : values);
  }

  /** Returns the rows before the first that cannot be parsed with this separator. */
  private List<CsvRow> readFirstRows(byte[] head) {
    List<CsvRow> rows = new ArrayList<>();
    try {
      for (var all = readRows(new ByteArrayInputStream(head));
          rows.size() < SAMPLED_LINES && all.hasNext(); ) {
        rows.add(all.next());
      }
      return rows;
    } catch (CsvParseException _) {
      return rows;
    }
  }

  private static List<String> unpack(String cell) {
    return Stream.of(cell.replace(", ", " ").replace('[', ' ').replace(']', ' ').strip().split(" "))
        .filter(value -> !value.isEmpty())
        .toList();
  }
}
