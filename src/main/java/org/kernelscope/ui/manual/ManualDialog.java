package org.kernelscope.ui.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.stage.Modality;
import org.apache.commons.io.IOUtils;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.Theme;

/** The manual's list of pages beside the selected page. It does not block the main window. */
public final class ManualDialog extends Dialog<ButtonType> {
  static final String DIRECTORY = "/manual/";

  /** The page that links to all the others, in reading order. */
  private static final String INDEX_PAGE = "README.md";

  private static final Pattern INDEX_ENTRY = Pattern.compile("\\[([^]]+)]\\((\\w+\\.md)\\)");

  private final Map<String, String> titlesByFile = new LinkedHashMap<>();
  private final ListView<String> contents = Widgets.addStyles(new ListView<>(), "contents");
  private final ScrollPane page = new ScrollPane();
  private String currentFile = INDEX_PAGE;

  public ManualDialog() {
    titlesByFile.put(INDEX_PAGE, "Contents");
    INDEX_ENTRY
        .matcher(readPage(INDEX_PAGE))
        .results()
        .forEach(entry -> titlesByFile.putIfAbsent(entry.group(2), entry.group(1)));
    contents.getItems().addAll(titlesByFile.values());
    contents.setAccessibleText("Pages");
    contents
        .getSelectionModel()
        .selectedIndexProperty()
        .subscribe((_, index) ->
            titlesByFile.keySet().stream()
                .skip(Math.max(0, index.intValue()))
                .findFirst()
                .ifPresent(this::showPage));
    contents.getSelectionModel().selectFirst();
    page.setFitToWidth(true);
    getDialogPane().setContent(new BorderPane(page, null, null, null, contents));
    getDialogPane().getStylesheets().add(Theme.getStylesheetUrl("manual"));
    getDialogPane().getStyleClass().add("manual");
    getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
    setTitle("Kernelscope Manual");
    setResizable(true);
    initModality(Modality.NONE);
  }

  static boolean isPageLink(String destination) {
    return destination.matches("(\\w+\\.md)?(#.*)?");
  }

  private void showPage(String file) {
    currentFile = file;
    page.setContent(new MarkdownView(readPage(file), this::followLink));
    page.setVvalue(0);
  }

  private void followLink(String destination) {
    String[] parts = destination.split("#", 2);
    contents
        .getSelectionModel()
        .select(titlesByFile.get(parts[0].isEmpty() ? currentFile : parts[0]));
    if (parts.length == 2) {
      page.applyCss();
      page.layout();
      double range =
          page.getContent().getLayoutBounds().getHeight() - page.getViewportBounds().getHeight();
      Optional.ofNullable(page.getContent().lookup("#" + parts[1]))
          .ifPresent(heading -> page.setVvalue(heading.getLayoutY() / Math.max(1, range)));
    }
  }

  private static String readPage(String file) {
    try {
      return IOUtils.toString(
          URI.create(Theme.getResourceUrl(DIRECTORY + file)), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
