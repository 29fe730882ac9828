package org.kernelscope.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.MenuBar;
import javafx.scene.image.Image;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.classify.BankImporter;
import org.kernelscope.ui.classify.ClassifyView;
import org.kernelscope.ui.classify.ValidationCard;
import org.kernelscope.ui.concurrent.FxTaskExecutor;
import org.kernelscope.ui.concurrent.PendingWrites;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.data.DataView;
import org.kernelscope.ui.export.ExportController;
import org.kernelscope.ui.export.FigureMenu;
import org.kernelscope.ui.inspector.InspectorPane;
import org.kernelscope.ui.kernels.BankActions;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.kernels.KernelsView;
import org.kernelscope.ui.lessons.LessonContext;
import org.kernelscope.ui.lessons.LessonController;
import org.kernelscope.ui.lessons.LessonControls;
import org.kernelscope.ui.models.ModelControls;
import org.kernelscope.ui.models.PredictionDialog;
import org.kernelscope.ui.runs.RunHistoryView;
import org.kernelscope.ui.services.FxDialogService;
import org.kernelscope.ui.services.NotificationBar;
import org.kernelscope.ui.services.Notifications;
import org.kernelscope.ui.services.Theme;
import org.kernelscope.ui.services.UserPreferences;
import org.kernelscope.ui.services.View;
import org.kernelscope.ui.services.WindowServices;
import org.kernelscope.ui.sweep.SweepView;
import org.kernelscope.ui.teaching.ExplainView;
import org.kernelscope.ui.trees.TreeExports;
import org.kernelscope.ui.trees.TreesView;
import org.kernelscope.ui.workspace.WorkspaceActions;

/** Assembles the view models, views and menus of one window. */
public final class MainWindow {
  private static final int MIN_WIDTH = 960;
  private static final int MIN_HEIGHT = 600;

  private final Stage stage;
  private final WindowServices services;
  private final WindowModels models;
  private final ExportController exports;
  private final WindowScale scale;
  private final StartupOpener startupOpener;
  private final LessonController lessonController;
  private final ViewRegistry views = new ViewRegistry("Kernels");
  private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>(Theme.LIGHT);

  /** Builds the window. Preferences and autosaves are stored in {@code userDirectory}. */
  public MainWindow(
      Stage stage, WorkerPool workers, Path userDirectory, LoadedDataset initialDataset) {
    this(stage, workers, userDirectory, initialDataset, new PendingWrites(new FxTaskExecutor()));
  }

  /** A lesson's window shares {@code pendingWrites} with its owner, which closes it. */
  private MainWindow(
      Stage stage,
      WorkerPool workers,
      Path userDirectory,
      LoadedDataset initialDataset,
      PendingWrites pendingWrites) {
    this.stage = stage;
    var preferences = new UserPreferences(userDirectory);
    services =
        new WindowServices(
            workers,
            new FxTaskExecutor(),
            pendingWrites,
            userDirectory,
            preferences,
            new FxDialogService(stage, preferences),
            new Notifications());
    models =
        WindowModels.of(
            services, initialDataset, views.selectedTitleProperty()::set, this::hasOnlyLessonData);
    var root = new BorderPane();
    lessonController =
        new LessonController(
            new LessonContext(
                stage,
                services,
                views::getTitles,
                views.selectedTitleProperty(),
                views.selectedViewProperty(),
                models.kernels(),
                models.trees(),
                models.inspector(),
                models.sweeps()),
            root,
            this::createLessonWindow);
    exports =
        new ExportController(
            stage,
            services,
            models.workspace(),
            models.datasets(),
            models::getRunHistory,
            views.selectedViewProperty().map(View::getLearnerType));
    scale = new WindowScale(preferences, lessonController.presentingProperty());
    startupOpener = new StartupOpener(models);
    addViews();
    models
        .datasets()
        .setModelOpener(file -> {
          views.selectedTitleProperty().set("Classify");
          models.classify().predictions().open(file);
        });
    PredictionDialog.install(models.classify().predictions(), services.dialogs());

    theme.set(
        preferences.getString("theme").filter(Theme.DARK.name()::equals).isPresent()
            ? Theme.DARK
            : Theme.LIGHT);
    theme.subscribe(Theme::apply);
    root.setTop(createTopBar(root));
    root.setCenter(createContent());
    stage.setScene(createScene(root));
    stage
        .titleProperty()
        .bind(
            Bindings.createStringBinding(
                this::formatTitle,
                models.datasets().loadedDatasetProperty(),
                startupOpener.placeholderProperty(),
                models.workspace().fileProperty(),
                models.workspace().unsavedProperty(),
                lessonController.lessonTitleProperty()));
    for (String sizeSuffix : List.of("-32", "-64", "")) {
      stage
          .getIcons()
          .add(new Image(Theme.getResourceUrl("/icons/kernelscope" + sizeSuffix + ".png")));
    }
    stage.setMinWidth(MIN_WIDTH);
    stage.setMinHeight(MIN_HEIGHT);
    stage.setMaximized(preferences.getString("maximised").map(Boolean::valueOf).orElse(false));
    new WorkspaceActions(services, models.workspace()).installCloseHandler(stage);
    stage.addEventHandler(WindowEvent.WINDOW_HIDING, _ -> close());
    WindowDisposer.install(stage);
  }

  /** Shows the window, and starts learning from the initial dataset. */
  public void show() {
    showWith(Optional.empty());
  }

  /**
   * Shows the window with {@code source}, as for {@link #open}, in place of the initial dataset.
   */
  public void showWith(Optional<String> source) {
    Optional<String> data = source.filter(name -> !LessonFile.hasExtension(name));
    data.ifPresent(startupOpener::open);
    stage.show();
    stage.getScene().getRoot().requestFocus();
    if (data.isEmpty()) {
      models.kernels().startFirstRun();
      source.ifPresent(this::open);
    }
    new WorkspaceActions(services, models.workspace()).offerRecovery();
  }

  /**
   * Opens {@code source}: a workspace, a lesson, a model, a dataset file or directory, or a
   * built-in sample.
   */
  public void open(String source) {
    if (LessonFile.hasExtension(source)) {
      lessonController.open(Path.of(source), 0);
    } else {
      models.datasets().open(source);
    }
  }

  public WindowModels getModels() {
    return models;
  }

  public LessonController getLessonController() {
    return lessonController;
  }

  private void addViews() {
    KernelsModel kernels = models.kernels();
    views.add("Data", () -> new DataView(services.executor(), models.datasets()));
    views.add(
        "Kernels",
        () ->
            new RunHistoryView(
                new KernelsView(
                    kernels,
                    ValidationCard.of(
                        models.classify(), () -> views.selectedTitleProperty().set("Classify")),
                    new InspectorPane(models.inspector())),
                models.kernelRuns(),
                services));
    views.add("Classify", () -> new ClassifyView(models.classify()));
    views.add("Sweep", () -> new SweepView(models.sweeps()));
    views.add(
        "Trees",
        () ->
            new RunHistoryView(
                new TreesView(models.trees(), services), models.treeRuns(), services));
    views.add("Explain", () -> new ExplainView(services, kernels, models.kernelRuns()));
  }

  private boolean hasOnlyLessonData() {
    return lessonController.hasOnlyLessonData();
  }

  /** Creates a second window for lesson playback and returns its controller. */
  private LessonController createLessonWindow() {
    var lessonWindow =
        new MainWindow(
            new Stage(),
            services.workers(),
            services.userDirectory(),
            models.datasets().loadedDatasetProperty().getValue(),
            services.pendingWrites());
    lessonWindow.theme.bindBidirectional(theme);
    return lessonWindow.lessonController;
  }

  /** Notices float above the view, so that they do not move it. */
  private Node createContent() {
    var datasetBar = new DatasetBar(models.datasets());
    ObservableValue<Node> view = views.selectedViewProperty().map(View::getNode);
    var page = new BorderPane();
    page.centerProperty().bind(scale.wrapIfZoomed(view));
    page.setTop(
        Widgets.bindVisible(
            view.map(node -> node.lookup(".chooser") == null), datasetBar.createNameRow()));
    var notices =
        Widgets.addStyles(
            new VBox(new NotificationBar(services.notifications()), datasetBar.createErrorRow()),
            "notices");
    notices.setMaxHeight(Region.USE_PREF_SIZE);
    notices.setPickOnBounds(false);
    StackPane.setAlignment(notices, Pos.BOTTOM_CENTER);
    var content = new StackPane(page, notices);
    content.setMinSize(0, 0);
    startupOpener
        .placeholderProperty()
        .subscribe(
            placeholder -> content.getChildren().set(0, placeholder == null ? page : placeholder));
    return content;
  }

  private String formatTitle() {
    if (startupOpener.placeholderProperty().getValue() != null) {
      return "Kernelscope";
    }
    String datasetName = models.datasets().loadedDatasetProperty().getValue().dataset().name();
    Optional<String> documentName =
        models
            .workspace()
            .fileProperty()
            .getValue()
            .map(Path::getFileName)
            .map(Path::toString)
            .or(() -> Optional.ofNullable(lessonController.lessonTitleProperty().getValue()));
    boolean modified =
        models.workspace().fileProperty().getValue().isPresent()
            && models.workspace().unsavedProperty().getValue();
    return documentName.map(name -> name + (modified ? " • – " : " – ")).orElse("")
        + datasetName
        + " – Kernelscope";
  }

  private Node createTopBar(BorderPane root) {
    var bankActions = new BankActions(services, models.kernels());
    var menus = new MenuFactory(stage, views);
    var modelControls = new ModelControls(models.classify().predictions());
    var runControls = new RunControls(views.selectedViewProperty());
    var menuBar =
        new MenuBar(
            menus.createFileMenu(
                models.datasets(),
                new WorkspaceActions(services, models.workspace()),
                new BankImporter(services, models.classify())::promptForFile,
                modelControls.createFileItems(),
                Stream.of(
                        bankActions.createExportItems(),
                        List.of(modelControls.createFeatureExportItem(models.datasets())),
                        new TreeExports(services, models.trees()).createMenuItems())
                    .flatMap(List::stream)
                    .toList(),
                new FigureMenu(stage, exports).createItems()),
            menus.createEditMenu(),
            runControls.createMenu(),
            menus.createViewMenu(theme, scale),
            menus.createHelpMenu(services.dialogs()));
    var lessonControls = new LessonControls(lessonController);
    lessonControls.addMenuItems(menuBar);
    menuBar.setUseSystemMenuBar(true);
    var tabButtons =
        Widgets.addStyles(
            new SegmentedButtons(
                views.getTitles(),
                title -> title,
                views.selectedTitleProperty(),
                views.selectedTitleProperty()::set),
            "tabs");
    return Widgets.addStyles(
        Widgets.createRow(
            menuBar,
            tabButtons,
            lessonControls.createHeading(),
            Widgets.createSpacer(),
            runControls.createToolBar(),
            lessonControls.createButtons(root)),
        "top-bar");
  }

  private Scene createScene(BorderPane root) {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    var scene =
        new Scene(
            root,
            Math.min(
                screen.getWidth(),
                Math.max(MIN_WIDTH, services.preferences().getInt("width", 1440))),
            Math.min(
                screen.getHeight() - 30,
                Math.max(MIN_HEIGHT, services.preferences().getInt("height", 900))));
    Theme.applyStylesheets(scene);
    scale.install(scene);
    scene.setOnDragOver(drag -> {
      if (drag.getDragboard().hasFiles()) {
        drag.acceptTransferModes(TransferMode.COPY);
      }
    });
    scene.setOnDragDropped(drop -> {
      drop.getDragboard().getFiles().stream().findFirst().ifPresent(file -> open(file.getPath()));
      drop.setDropCompleted(true);
    });
    return scene;
  }

  private void close() {
    models.close();
    UserPreferences preferences = services.preferences();
    preferences.put("theme", theme.get());
    preferences.put("maximised", stage.isMaximized());
    if (!stage.isMaximized() && !stage.isFullScreen()) {
      preferences.put("width", (int) stage.getScene().getWidth());
      preferences.put("height", (int) stage.getScene().getHeight());
    }
    preferences.save();
  }
}
