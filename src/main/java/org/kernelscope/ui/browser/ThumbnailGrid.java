package org.kernelscope.ui.browser;

import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import javafx.beans.property.IntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.ui.canvas.DrawableView;

/** A scrolling grid of any number of images. Only visible rows are painted. */
public final class ThumbnailGrid extends BorderPane {
  private static final double GAP = 5;

  private final ObservableValue<GridContent> content;
  private final IntegerProperty selected;
  private final double thumbnailWidthEms;
  private final DrawableView view = new DrawableView();
  private final ScrollBar scrollBar = new ScrollBar();
  private int columnCount = 1;
  private double rowHeight = 1;
  private double viewportHeight = 1;

  /**
   * The content of a grid.
   *
   * @param indices ascending indices into {@code images}
   * @param description returns the name of the image at an index
   */
  public record GridContent(
      ImageStack images,
      ColorScale scale,
      List<Integer> indices,
      IntFunction<String> description) {}

  /**
   * Creates a grid.
   *
   * @param selected the index of the highlighted image, which clicks set
   * @param thumbnailWidthEms the approximate width of a small square thumbnail
   */
  public ThumbnailGrid(
      ObservableValue<GridContent> content, IntegerProperty selected, double thumbnailWidthEms) {
    this.content = content;
    this.selected = selected;
    this.thumbnailWidthEms = thumbnailWidthEms;
    getStyleClass().add("thumbnails");
    setMinSize(0, 0);
    scrollBar.setOrientation(Orientation.VERTICAL);
    view.setAccessibleText("Images");
    view.bindSelection(selected, image -> selected.set((Integer) image));
    setCenter(view);
    setRight(scrollBar);
    scrollBar.valueProperty().subscribe(_ -> view.setDrawable(this::paint));
    selected.subscribe(this::scrollToSelection);
    content.subscribe((_, _) -> {
      scrollBar.setValue(0);
      view.setDrawable(this::paint);
    });
    view.setOnScroll(scroll -> scrollTo(scrollBar.getValue() - scroll.getDeltaY()));
    view.addEventHandler(KeyEvent.KEY_PRESSED, this::handlePagingKey);
  }

  private void paint(DrawingSurface surface, Rect area) {
    GridContent current = content.getValue();
    ImageStack images = current.images();
    double aspectRatio =
        images.isOneDimensional()
            ? 2.4
            : Math.clamp((double) images.width() / images.height(), 0.4, 4);
    // Signals and large images get larger thumbnails.
    double preferredWidth =
        thumbnailWidthEms
            * surface.getEm()
            * Math.sqrt(aspectRatio)
            * (images.isOneDimensional() || images.height() >= 100 ? 1.5 : 1);
    columnCount = (int) Math.max(1, Math.round((area.width() + GAP) / (preferredWidth + GAP)));
    double columnWidth = (area.width() + GAP) / columnCount;
    rowHeight = surface.snap((columnWidth - GAP) / aspectRatio + GAP);
    viewportHeight = area.height();
    updateScrollBar(Math.ceilDiv(current.indices().size(), columnCount) * rowHeight - GAP);
    // One row more at each end, so that the arrow keys can reach it.
    int first = Math.max(0, (int) (scrollBar.getValue() / rowHeight) - 1) * columnCount;
    int end =
        Math.min(
            current.indices().size(),
            ((int) ((scrollBar.getValue() + viewportHeight) / rowHeight) + 2) * columnCount);
    for (int i = first; i < end; i++) {
      int row = i / columnCount;
      int image = current.indices().get(i);
      Rect cell =
          new Rect(
              area.x() + i % columnCount * columnWidth,
              area.y() + row * rowHeight - surface.snap(scrollBar.getValue()),
              columnWidth - GAP,
              rowHeight - GAP);
      Rect box = ImageFigure.fitBounds(images, surface, cell);
      new ImageFigure(images, image, current.scale()).fill(surface, box);
      surface.addHitRegion(new HitRegion(box, image, current.description().apply(image)));
    }
  }

  private void updateScrollBar(double contentHeight) {
    double overflow = Math.max(0, contentHeight - viewportHeight);
    scrollBar.setMax(overflow);
    scrollBar.setVisibleAmount(overflow * viewportHeight / Math.max(1, contentHeight));
    scrollBar.setUnitIncrement(rowHeight);
    scrollBar.setBlockIncrement(viewportHeight);
    scrollBar.setVisible(overflow > 0);
    scrollTo(scrollBar.getValue());
  }

  private void scrollTo(double position) {
    scrollBar.setValue(Math.clamp(position, 0, scrollBar.getMax()));
  }

  private int findSelectedPosition() {
    return Collections.binarySearch(content.getValue().indices(), selected.get());
  }

  private void scrollToSelection() {
    if (findSelectedPosition() >= 0) {
      int row = findSelectedPosition() / columnCount;
      scrollTo(
          Math.min(
              row * rowHeight,
              Math.max(scrollBar.getValue(), (row + 1) * rowHeight - GAP - viewportHeight)));
    }
  }

  private void handlePagingKey(KeyEvent key) {
    List<Integer> indices = content.getValue().indices();
    int pageSize = Math.max(1, (int) (viewportHeight / rowHeight)) * columnCount;
    int offset =
        switch (key.getCode()) {
          case PAGE_UP -> -pageSize;
          case PAGE_DOWN -> pageSize;
          case HOME -> -indices.size();
          case END -> indices.size();
          default -> 0;
        };
    if (offset != 0 && !indices.isEmpty()) {
      selected.set(
          indices.get(
              Math.clamp(
                  (long) Math.max(0, findSelectedPosition()) + offset, 0, indices.size() - 1)));
      key.consume();
    }
  }
}
