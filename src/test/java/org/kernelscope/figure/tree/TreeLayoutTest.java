package org.kernelscope.figure.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.tree.TreePreset;

class TreeLayoutTest {
  @ParameterizedTest
  @CsvSource({"600, 500", "900, 300", "300, 900", "1500, 600"})
  void tilesDoNotOverlap(double width, double height) {
    Size2D taps = Size2D.square(5);
    for (var tree :
        List.of(
            TreePreset.STANDARD.createTree(taps),
            TreePreset.createChains(25, 4, taps, TreePreset.Dilation.LINEAR))) {
      var layout = new TreeLayout(tree, Set.of(), new Rect(0, 0, width, height));
      List<Rect> tiles = layout.getVisibleNodes().stream().map(layout::getBounds).toList();
      for (int i = 0; i < tiles.size(); i++) {
        Rect tile = tiles.get(i);
        assertThat(tiles.subList(0, i))
            .noneMatch(other ->
                other.x() < tile.right()
                    && tile.x() < other.right()
                    && other.y() < tile.bottom()
                    && tile.y() < other.bottom());
      }
    }
  }
}
