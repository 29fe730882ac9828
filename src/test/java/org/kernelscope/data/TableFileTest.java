package org.kernelscope.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.data.DatasetFixtures.getLabels;
import static org.kernelscope.data.DatasetFixtures.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.error.InvalidInputException;

class TableFileTest {
  @TempDir Path directory;

  private Path writeFile(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "label,a,b,c\nup,0.5,1,2\ndown,3,-1,0.25\nup,1,2,4\n",
        "\"up\",\"0.5\",\"1\",\"2\"\n\"down\",\"3\",\"-1\",\"0.25\"\n\"up\",\"1\",\"2\",\"4\"",
        "label,a,b,c\n,mV,-,mV\nup,0.5,1,2\ndown,3,-1,0.25\nup,1,2,4\nTotal,4.5,2,6.25",
        "up,0.5,1,2\ndown,3,-1,0.25\nup,1,2,4",
        "\ufeffRun 7\r\n\r\na;b;c;Class\r\n0,5;1;2;up\r\n;;;\r\n3;-1;0,25;down\r\n1;2;4;up\r\n",
        "# made by a script\nup  5e-1 1 2\ndown 3  −1 .25\nup 1 2 4\n",
        ",a,b,c,target,\n0, 0.5, 1, 2, \"up\",\n1,3,-1,\"0,25\",down,\n2,1,2,4,up,\n",
        "a\tb\tc\ty\n0.5\t1\t2\tup\n3\t-1\t0.25\tdown\n1\t2\t4\tup\nEnd of report\n"
      })
  void csvDialectsGiveSameDataset(String text) throws IOException {
    Dataset dataset = open(writeFile("data.csv", text));
    assertThat(DatasetFixtures.getValues(dataset))
        .containsExactly(0.5f, 1, 2, 3, -1, 0.25f, 1, 2, 4);
    assertThat(getLabels(dataset)).containsExactly("up", "down", "up");
  }

  @ParameterizedTest
  @CsvSource({
    "sample:fashion, true",
    "sample:fashion, false",
    "sample:signals, true",
    "sample:signals, false"
  })
  void detectsHeaderlessLabelColumnFirstOrLast(String sample, boolean first) throws IOException {
    Dataset original = open(sample);
    int[] classes = original.labels().orElseThrow().of(IntStream.range(0, 200).toArray());
    var text = new StringBuilder();
    for (int i = 0; i < classes.length; i++) {
      String row = Arrays.toString(original.images().copyImage(i)).replaceAll("[\\[\\]]", "");
      text.append(first ? classes[i] + "," + row : row + "," + classes[i]).append('\n');
    }
    Dataset dataset = open(writeFile("rows.csv", text.toString()));
    assertThat(dataset.images().extent()).isEqualTo(original.images().extent());
    assertThat(dataset.images().copyImage(199)).isEqualTo(original.images().copyImage(199));
    assertThat(dataset.labels().orElseThrow().of(IntStream.range(0, 200).toArray()))
        .isEqualTo(classes);
  }

  @Test
  void mergesLabelCaseExceptSingleLetters() throws IOException {
    Dataset dataset =
        open(writeFile("case.csv", "label,p,q\nCat,1,2\ncat,2,1\ncat,3,3\nA,4,1\na,5,5\n"));
    assertThat(getLabels(dataset)).containsExactly("cat", "cat", "cat", "A", "a");
    assertThat(dataset.warnings()).containsExactly("“Cat” is read as “cat”.");
  }

  @Test
  void labelsCanComeFromAnotherFile() throws IOException {
    Path labels = writeFile("y.txt", "label\nAnkle boot\nBag\n");
    assertThat(getLabels(open(writeFile("x.csv", "1,5,2\n4,4,9\n"), "labels=" + labels)))
        .containsExactly("Ankle boot", "Bag");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,2,3/4,x,6/7,8,9/1,1,1 | “x” on line 2",
        "1,2,3/4,5,6/7,inf,9 | “inf” on line 3",
        "1,2,3/4,5,6/7,8 | Line 3 of bad.csv has 2 values",
        "1,2,3/4,5,6/7,8,9,1 | Line 3",
        "1,234;2;3/4;5;6 | “1,234”, which is a thousand"
      })
  void invalidCellErrorNamesLineAndValue(String text, String cause) throws IOException {
    Path file = writeFile("bad.csv", text.replace('/', '\n'));
    assertThatThrownBy(() -> open(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }
}
