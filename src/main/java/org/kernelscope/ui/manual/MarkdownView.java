package org.kernelscope.ui.manual;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.TextArea;
import javafx.scene.image.ImageView;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.OrderedList;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.Theme;

/** One page of the manual as JavaFX nodes. A heading's ID is its link anchor. */
final class MarkdownView extends VBox {
  private static final Parser PARSER =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();
  private static final TextContentRenderer PLAIN_TEXT = TextContentRenderer.builder().build();

  private final Consumer<String> onLink;

  /** {@code onLink} receives the destination of a clicked link to a page of the manual. */
  MarkdownView(String markdown, Consumer<String> onLink) {
    this.onLink = onLink;
    getStyleClass().add("markdown");
    getChildren().addAll(createBlocks(PARSER.parse(markdown)));
  }

  private List<Node> createBlocks(org.commonmark.node.Node parent) {
    return listChildren(parent).stream().map(this::createBlock).toList();
  }

  private Node createBlock(org.commonmark.node.Node block) {
    return switch (block) {
      case Heading heading -> {
        Node text = Widgets.addStyles(createText(heading), "h" + heading.getLevel());
        String words = PLAIN_TEXT.render(heading).strip().toLowerCase(Locale.ROOT);
        text.setId(words.replaceAll("[^\\p{L}\\d -]", "").replace(' ', '-'));
        yield text;
      }
      case IndentedCodeBlock code -> createCode(code.getLiteral());
      case FencedCodeBlock code -> createCode(code.getLiteral());
      case ListBlock list -> createList(list);
      case TableBlock table -> createTable(table);
      default -> createText(block);
    };
  }

  /** A text area, so that commands can be copied. */
  private static Node createCode(String code) {
    var area = new TextArea(code.stripTrailing());
    area.setEditable(false);
    area.setAccessibleText("Code");
    area.setPrefRowCount((int) code.lines().count() + 1);
    area.setMinHeight(USE_PREF_SIZE);
    return area;
  }

  private Node createList(ListBlock list) {
    var items = Widgets.addStyles(new VBox(), "items");
    for (var item : listChildren(list)) {
      String marker = list instanceof OrderedList ? items.getChildren().size() + 1 + "." : "•";
      var content = new VBox(createBlocks(item).toArray(Node[]::new));
      HBox.setHgrow(content, Priority.ALWAYS);
      items.getChildren().add(new HBox(Widgets.createLabel(marker, "marker"), content));
    }
    return items;
  }

  private Node createTable(TableBlock table) {
    var grid = Widgets.addStyles(new GridPane(), "grid");
    var rows = listChildren(table).stream().flatMap(part -> listChildren(part).stream()).toList();
    double[] weights = new double[listChildren(rows.getFirst()).size()];
    for (int r = 0; r < rows.size(); r++) {
      var cells = listChildren(rows.get(r));
      for (int c = 0; c < cells.size(); c++) {
        grid.add(Widgets.addStyles(createText(cells.get(c)), r == 0 ? "th" : "td"), c, r);
        // The square root gives short columns more room than their proportion.
        weights[c] = Math.max(weights[c], Math.sqrt(PLAIN_TEXT.render(cells.get(c)).length() + 2));
      }
    }
    double total = Arrays.stream(weights).sum();
    for (double weight : weights) {
      var column = new ColumnConstraints();
      column.setPercentWidth(100 * weight / total);
      grid.getColumnConstraints().add(column);
    }
    return grid;
  }

  private TextFlow createText(org.commonmark.node.Node block) {
    var flow = new TextFlow();
    flow.getChildren().addAll(createInlines(block));
    return flow;
  }

  private List<Node> createInlines(org.commonmark.node.Node parent) {
    List<Node> nodes = new ArrayList<>();
    for (var inline : listChildren(parent)) {
      switch (inline) {
        case org.commonmark.node.Text text -> nodes.add(createRun(text.getLiteral(), "prose"));
        case Code code -> nodes.add(createRun(code.getLiteral(), "code"));
        case SoftLineBreak _ -> nodes.add(createRun(" ", "prose"));
        case StrongEmphasis strong -> nodes.add(createRun(PLAIN_TEXT.render(strong), "strong"));
        case Image image -> nodes.add(createImage(image));
        case Link link when ManualDialog.isPageLink(link.getDestination()) -> {
          var hyperlink = new Hyperlink(PLAIN_TEXT.render(link.getFirstChild()));
          hyperlink.setOnAction(_ -> onLink.accept(link.getDestination()));
          nodes.add(hyperlink);
        }
        default -> nodes.addAll(createInlines(inline));
      }
    }
    return nodes;
  }

  private static Text createRun(String text, String style) {
    return Widgets.addStyles(new Text(text), style);
  }

  private Node createImage(Image image) {
    var view = new ImageView(Theme.getResourceUrl(ManualDialog.DIRECTORY + image.getDestination()));
    view.setPreserveRatio(true);
    view.fitWidthProperty()
        .bind(
            widthProperty()
                .map(width -> Math.min(0.85 * width.doubleValue(), view.getImage().getWidth())));
    return view;
  }

  private static List<org.commonmark.node.Node> listChildren(org.commonmark.node.Node parent) {
    return Stream.iterate(
            parent.getFirstChild(), Objects::nonNull, org.commonmark.node.Node::getNext)
        .toList();
  }
}
