package org.kernelscope.ui.controls;

import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.ui.canvas.FigureView;

/** A titled panel that can be expanded to fill its view. */
public final class Card extends VBox {
  private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");

  /** Below this width, in em, the Export button shows only its icon. */
  private static final double MIN_WIDTH_FOR_LABEL = 32;

  private final String name;
  private final Label subtitle = Widgets.addStyles(new Label(), "muted");
  private final HBox tools = Widgets.addStyles(new HBox(), "tools");
  private final StringProperty warning = new SimpleStringProperty("");
  private final StringProperty footnote = new SimpleStringProperty("");
  private final BooleanProperty expanded = new SimpleBooleanProperty();
  private final Button export =
      Widgets.createButton(
          "",
          "Export as a figure: PDF, SVG, PNG and more",
          this::requestExport,
          "quiet",
          "export-card");
  private Supplier<? extends Figure> figure = () -> Drawable.BLANK;
  private Supplier<Optional<FigureSpec>> figureSpec = Optional::empty;

  /**
   * Creates a card.
   *
   * @param help the tooltip, which describes the content
   * @param content usually a {@code FigureView}
   */
  public Card(String title, String help, Node content) {
    name = title;
    getStyleClass().add("view-card");
    setMinSize(0, 0);
    content.setAccessibleText(title);
    content.getStyleClass().add("card-content");
    Button expand =
        Widgets.createButton(
            "", "Fill the window, or go back (Esc)", this::toggleExpanded, "quiet");
    expand.setAccessibleText("Expand " + title);
    expanded.subscribe(
        active -> expand.setGraphic(Widgets.createIcon(active ? "shrink" : "expand")));
    export.setAccessibleText("Export " + title);
    export.managedProperty().bind(export.visibleProperty());
    export.setVisible(false);
    findFigureView(content)
        .ifPresent(
            view -> withFigure(view::getFigure).withExportEnabled(view.hasContentProperty()));
    widthProperty()
        .map(width -> width.doubleValue() > MIN_WIDTH_FOR_LABEL * subtitle.getFont().getSize())
        .subscribe(this::updateExportButton);

    Label heading = Widgets.addTooltip(Widgets.createLabel(title, "heading"), help);
    HBox buttons = Widgets.addStyles(new HBox(export, expand), "actions");
    setVgrow(content, Priority.ALWAYS);
    getChildren()
        .addAll(
            new CardHeader(heading, subtitle, tools, buttons),
            content,
            Widgets.createMessage(footnote, "hint"),
            Widgets.createMessage(warning, "remark"));
  }

  /** Binds the text beside the title. */
  public Card withSubtitle(ObservableValue<String> text) {
    subtitle.textProperty().bind(text);
    return this;
  }

  /** Binds the footnote below the content, which is hidden while empty. */
  public Card withFootnote(ObservableValue<String> text) {
    footnote.bind(text);
    return this;
  }

  /** Binds the warning below the content, which is hidden while empty. */
  public Card withWarning(ObservableValue<String> text) {
    warning.bind(text);
    return this;
  }

  /** Dims the content while {@code outOfDate} is true. */
  public Card withStale(ObservableValue<Boolean> outOfDate) {
    outOfDate.subscribe(active -> pseudoClassStateChanged(STALE, active));
    return this;
  }

  /** Adds a header button for each constant of the enum of {@code mode}. */
  public <E extends Enum<E>> Card withModes(Property<E> mode) {
    return withTool(Widgets.addStyles(SegmentedButtons.of(mode), "modes"));
  }

  /** Adds a control to the header. */
  public Card withTool(Node control) {
    tools.getChildren().add(control);
    return this;
  }

  /** Sets the figure to export, for content that contains no {@code FigureView}. */
  public Card withFigure(Supplier<? extends Figure> supplier) {
    figure = supplier;
    export.setVisible(true);
    return this;
  }

  /** Disables Export while {@code enabled} is false. */
  public Card withExportEnabled(ObservableValue<Boolean> enabled) {
    export.disableProperty().bind(enabled.map(isEnabled -> !isEnabled));
    return this;
  }

  /** Sets the specification under which the figure can be saved in a workspace. */
  public Card withFigureSpec(Supplier<FigureSpec> supplier) {
    return withOptionalFigureSpec(() -> Optional.of(supplier.get()));
  }

  /** Sets the specification of a figure that cannot always be saved. */
  public Card withOptionalFigureSpec(Supplier<Optional<FigureSpec>> supplier) {
    figureSpec = supplier;
    return this;
  }

  public Optional<FigureSpec> getFigureSpec() {
    return figureSpec.get();
  }

  public Figure getFigure() {
    return figure.get();
  }

  public String getName() {
    return name;
  }

  public BooleanProperty expandedProperty() {
    return expanded;
  }

  private static Optional<FigureView> findFigureView(Node node) {
    return switch (node) {
      case FigureView view -> Optional.of(view);
      case Parent parent ->
          parent.getChildrenUnmodifiable().stream()
              .map(Card::findFigureView)
              .flatMap(Optional::stream)
              .findFirst();
      default -> Optional.empty();
    };
  }

  private void updateExportButton(boolean showLabel) {
    export.setText(showLabel ? "Export" : "");
    export.setGraphic(showLabel ? null : Widgets.createIcon("download"));
  }

  private void requestExport() {
    ExportRequest.fire(this);
  }

  private void toggleExpanded() {
    expanded.set(!expanded.get());
  }
}
