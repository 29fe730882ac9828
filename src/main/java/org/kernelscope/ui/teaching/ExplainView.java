package org.kernelscope.ui.teaching;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.teaching.PlaybackSpeed;
import org.kernelscope.ui.browser.DatasetBrowser;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.ViewLayout;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.kernels.KernelsPanel;
import org.kernelscope.ui.parameters.ParameterPanel;
import org.kernelscope.ui.parameters.ParameterRow;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.parameters.Undoable;
import org.kernelscope.ui.services.Theme;
import org.kernelscope.ui.services.View;
import org.kernelscope.ui.services.WindowServices;

/** Explains the first layer of the Kernels view's current run, one topic at a time. */
public final class ExplainView implements View {
  private final WindowServices services;
  private final KernelsModel model;
  private final Undoable history;
  private final BorderPane root = Widgets.addStyles(new BorderPane(), "explain");
  private final ObjectProperty<TopicId> selectedTopic =
      new SimpleObjectProperty<>(TopicId.ARITHMETIC);
  private final SettingsModel speed = new SettingsModel(Settings.DEFAULTS, Settings::with);
  private final Map<TopicId, TopicPage> pages = new EnumMap<>(TopicId.class);

  /** The topics, each named after its main card. */
  private enum TopicId {
    ARITHMETIC,
    HALF_STEPS,
    THRESHOLD,
    PAINTER
  }

  private record TopicPage(Topic topic, Node node) {}

  /** Creates the view. Undo uses {@code history}, so that it restores edited kernels. */
  public ExplainView(WindowServices services, KernelsModel model, Undoable history) {
    this.history = history;
    this.services = services;
    this.model = model;
    model
        .minStepIntervalProperty()
        .subscribe(interval -> speed.set(PlaybackSpeed.PARAMETER, PlaybackSpeed.of(interval)));
    speed
        .settingsProperty()
        .subscribe(settings ->
            model
                .minStepIntervalProperty()
                .set(settings.get(PlaybackSpeed.PARAMETER).getStepInterval()));
    root.getStylesheets().add(Theme.getStylesheetUrl("teaching"));
    root.centerProperty().bind(selectedTopic.map(id -> getPage(id).node()));
    selectedTopic.subscribe((previous, selected) -> {
      getPage(previous).topic().setActive(false);
      getPage(selected).topic().setActive(true);
    });
  }

  @Override
  public Node getNode() {
    return root;
  }

  @Override
  public Optional<ObservableRunner<?>> getRunner() {
    return Optional.of(model.getRun());
  }

  @Override
  public Optional<SettingsModel> getSettings() {
    return Optional.of(model.getSettingsModel());
  }

  @Override
  public Optional<Undoable> getUndoable() {
    return Optional.of(history);
  }

  /** Restores full speed on deselection, because only this view has the speed control. */
  @Override
  public void setActive(boolean active) {
    if (active) {
      model.getLayerSelection().select(1);
    }
    getTopic().setActive(active);
    if (!active) {
      model.minStepIntervalProperty().set(PlaybackSpeed.FULL.getStepInterval());
    }
  }

  /** Selects the topic named in {@code cards}, and resets it. */
  public void selectTopic(List<String> cards) {
    Stream.of(TopicId.values())
        .filter(id -> cards.contains(Widgets.formatEnum(id)))
        .findFirst()
        .ifPresent(selectedTopic::set);
    getTopic().reset();
  }

  /** Moves {@code offset} topics forward, or backward if it is negative, cyclically. */
  public void moveTopic(int offset) {
    List<TopicId> ids = List.of(TopicId.values());
    selectedTopic.set(
        ids.get(Math.floorMod(ids.indexOf(selectedTopic.get()) + offset, ids.size())));
  }

  /** Slides the kernel, or takes a half step. */
  @Override
  public boolean advance() {
    return getTopic().advance();
  }

  private Topic getTopic() {
    return getPage(selectedTopic.get()).topic();
  }

  private TopicPage getPage(TopicId id) {
    return pages.computeIfAbsent(id, this::createPage);
  }

  private TopicPage createPage(TopicId id) {
    Topic topic =
        switch (id) {
          case ARITHMETIC -> new PixelInspectorTopic(model);
          case HALF_STEPS -> new HalfStepTopic(services, model);
          case THRESHOLD -> new ThresholdTopic(model);
          case PAINTER -> new KernelEditorTopic(model);
        };
    ParameterPanel panel = KernelsPanel.of(model, 1);
    panel.addFirst(new ParameterRow(speed, PlaybackSpeed.PARAMETER));
    return new TopicPage(
        topic,
        new ViewLayout(new CardGrid(topic.createLayout()), panel)
            .withBrowser(new DatasetBrowser(model.getDatasetModel(), new SimpleStringProperty("")))
            .withBanner(Widgets.addStyles(SegmentedButtons.of(selectedTopic), "tabs", "topics"))
            .withBanner(
                Widgets.createMessage(
                    model
                        .getLayerSelection()
                        .depthProperty()
                        .map(depth ->
                            depth == 1
                                ? ""
                                : "This is layer 1 of "
                                    + depth
                                    + ". Each later layer takes the same steps on the pooled features of the one before."),
                    "muted")));
  }
}
