package org.kernelscope.ui.lessons;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.View;
import org.kernelscope.ui.teaching.ExplainView;

/** Presentation mode without a lesson: pages through the selected view's cards, two per page. */
final class CardSlideshow implements StepNavigator {
  private static final int CARDS_PER_PAGE = 2;

  private final LessonContext context;
  private final ControlHighlighter highlighter;
  private final Set<CardGrid> filteredGrids = new HashSet<>();
  private int pageIndex;
  private Optional<Settings> initialSettings = Optional.empty();

  CardSlideshow(LessonContext context) {
    this.context = context;
    highlighter = new ControlHighlighter(context);
  }

  /** Shows the first page and records the view's settings for {@link #reset}. */
  void start() {
    pageIndex = 0;
    initialSettings = context.selectedView().getValue().getSettings().map(SettingsModel::get);
    move(0);
  }

  @Override
  public void move(int offset) {
    if (context.selectedView().getValue() instanceof ExplainView explain) {
      explain.moveTopic(offset);
      return;
    }
    highlighter.findGrid().ifPresent(filteredGrids::add);
    List<String> names =
        highlighter.getCards().stream().filter(Card::isVisible).map(Card::getName).toList();
    pageIndex =
        Math.floorMod(pageIndex + offset, Math.max(1, Math.ceilDiv(names.size(), CARDS_PER_PAGE)));
    highlighter.showCards(
        names.stream().skip((long) pageIndex * CARDS_PER_PAGE).limit(CARDS_PER_PAGE).toList());
  }

  @Override
  public void reset() {
    View view = context.selectedView().getValue();
    initialSettings.ifPresent(
        settings -> view.getSettings().ifPresent(model -> model.replace(settings)));
    view.getRunner().ifPresent(ObservableRunner::restart);
  }

  /** Removes the card filter from every presented view. */
  void stop() {
    filteredGrids.forEach(grid -> grid.filterCards(List.of()));
    filteredGrids.clear();
  }
}
