package org.kernelscope.stress;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.model.kernels.KernelFixtures;
import org.kernelscope.numeric.ImageStackFixtures;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.ui.WindowFixture;
import org.kernelscope.ui.classify.BankImporter;
import org.kernelscope.ui.export.FileChooserStub;
import org.kernelscope.ui.inspector.InspectorModel;
import org.kernelscope.ui.inspector.InspectorPage;
import org.kernelscope.ui.kernels.BankActions;
import org.kernelscope.ui.kernels.LayerSelection;
import org.kernelscope.ui.trees.TargetFileChooser;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.format.Workspace;
import org.testfx.util.WaitForAsyncUtils;

/** Drives the main window with random input. */
class UiMonkeyTest extends WindowFixture {
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(2);
  private static final int STEPS_PER_CHECK = 40;
  private static final int STEPS_PER_WINDOW = Integer.getInteger("stress.windowSteps", 2000);
  private static final int STEPS_PER_LOG = 200;
  private static final int GC_ATTEMPTS = 30;
  private static final int MAX_CELLS = 300;
  private static final long MAX_HEAP_GROWTH_MB = 200;

  private final Random random = FailureCollector.createRandom();
  private final FailureCollector failures = new FailureCollector();
  private final List<String> sources = new ArrayList<>();

  private int checkCount;
  private int windowCount;

  @Test
  void randomWalkCausesNoExceptionFreezeStaleViewOrLeak() throws IOException, TimeoutException {
    createDatasets();
    waitForRun();
    long initialHeap = measureHeapMegabytes();
    var input = callOnFxThread(() -> new RandomUiActions(random));

    for (int step = 1; step <= Integer.getInteger("stress.steps", 80); step++) {
      runStep(input);
      if (step % STEPS_PER_CHECK == 0) {
        checkIdleWindow();
      }
      if (step % STEPS_PER_LOG == 0) {
        FailureCollector.LOG.info(
            step
                + " steps, "
                + checkCount
                + " idle checks, "
                + measureHeapMegabytes()
                + " MB of heap, "
                + callOnFxThread(() ->
                    window.getModels().kernelRuns().historyProperty().getValue().runs().size())
                + " runs");
      }
      if (step % STEPS_PER_WINDOW == 0) {
        reopenWindow(input);
      }
    }
    reopenWindow(input);
    waitForRun();
    FailureCollector.removeExceptionHandler();
    dumpHeap("end");
    long growth = measureHeapMegabytes() - initialHeap;
    FailureCollector.LOG.info("The heap grew by " + growth + " MB");
    assertThat(failures.getFailures()).isEmpty();
    assertThat(growth).isLessThan(MAX_HEAP_GROWTH_MB);
  }

  private void runStep(RandomUiActions input) {
    String description = failures.runOnFxThread(chooseAction(input));
    if (!description.isEmpty()) {
      failures.recordAction(description);
      // Random delays let some runs finish and interrupt others.
      sleep(random.nextInt(8) == 0 ? 300 : 20);
    }
    if (description.startsWith("drag")) {
      failures.runOnFxThread(input::releaseMouse);
    }
  }

  private Supplier<String> chooseAction(RandomUiActions input) {
    List<Supplier<String>> actions =
        List.of(
            input::clickControl,
            input::clickControl,
            input::clickControl,
            input::clickControl,
            input::clickControl,
            input::clickFigure,
            input::clickFigure,
            input::startDrag,
            input::startDrag,
            input::typeText,
            input::typeText,
            input::scrollFigure,
            input::pressKey,
            input::pressShortcut,
            input::selectTab,
            input::fireMenuItem,
            input::fireMenuButtonItem,
            this::runFileAction,
            this::selectTreeTask,
            this::useInspector,
            this::runLayerAction,
            this::closeDialog);
    return actions.get(random.nextInt(actions.size()));
  }

  /** Opens a page of the inspector or the evidence, and disables or prunes kernels. */
  private String useInspector() {
    InspectorModel inspector = window.getModels().inspector();
    InspectorPage page =
        List.of(InspectorPage.values()).get(random.nextInt(InspectorPage.values().length));
    window.getModels().kernels().selectedKernelProperty().set(new KernelIndex(random.nextInt(4)));
    inspector.pageProperty().set(page);
    inspector.open();
    int actionIndex = random.nextInt(5);
    switch (actionIndex) {
      case 0 -> inspector.toggleKernel();
      case 1 -> inspector.getImportance().keepBest(1 + random.nextInt(8));
      case 2 -> inspector.moveSelection(-1);
      case 3 -> window.getModels().classify().evidence().openProperty().set(true);
      default -> inspector.close();
    }
    return "inspector action " + actionIndex + " on " + page;
  }

  /** Selects a clustered tree or a dictionary, whose cards and exports clicks rarely reach. */
  private String selectTreeTask() {
    var settings = window.getModels().trees().getSettingsModel();
    String target = random.nextBoolean() ? TreeParameters.KERNELS : TreeParameters.DATASET;
    settings.set(TreeParameters.TARGET, target);
    settings.set(TreeParameters.SHARING, Optional.of(random.nextInt(5) / 4.0));
    return "tree target " + target;
  }

  /** Runs an action that would otherwise need a file chooser or the window manager. */
  private String runFileAction() {
    Path workspace = tempDirectory.resolve(random.nextInt(2) + WorkspaceFile.EXTENSION);
    Path bank = tempDirectory.resolve("bank.npy");
    var bankActions = new BankActions(window.getModels().services(), window.getModels().kernels());
    int actionIndex = random.nextInt(12);
    switch (actionIndex) {
      case 0, 1 -> window.open(sources.get(random.nextInt(sources.size())));
      case 2 ->
          window
              .getModels()
              .workspace()
              .save(workspace, () -> {}, window.getModels().services().notifications()::showError);
      case 3 -> window.open(workspace.toString());
      case 4 ->
          window
              .getModels()
              .kernels()
              .getRun()
              .getSnapshot()
              .ifPresent(_ -> bankActions.saveKernels(bank));
      case 5 ->
          new BankImporter(window.getModels().services(), window.getModels().classify())
              .openFile(bank);
      case 9 ->
          window.open(
              KernelFixtures.getPath(random.nextBoolean() ? "network.onnx" : "state.pt")
                  .toString());
      case 10 ->
          new TargetFileChooser(
                  window.getModels().services(), window.getModels().trees().getSettingsModel())
              .openKernelFile(KernelFixtures.getPath("keras.npy"));
      case 6 ->
          window
              .getModels()
              .kernels()
              .getRun()
              .getSnapshot()
              .ifPresent(_ -> bankActions.saveFeatures(tempDirectory.resolve("f.mat"), 0));
      case 7 -> window.getModels().kernels().getDatasetModel().getLoadExecutor().cancel();
      // Another window saves over the file, so that the next save has a conflict.
      case 8 -> WorkspaceFile.write(Workspace.EMPTY, workspace);
      default -> {
        stage.setWidth(random.nextInt(960, 1600));
        stage.setHeight(random.nextInt(600, 1000));
      }
    }
    return "file action " + actionIndex + " on " + workspace.getFileName();
  }

  /** Changes the stack more often than random clicks would. */
  private String runLayerAction() {
    LayerSelection layers = window.getModels().kernels().getLayerSelection();
    int actionIndex = random.nextInt(4);
    switch (actionIndex) {
      case 0 -> layers.addLayer();
      case 1 -> layers.removeLayer();
      default -> layers.select(random.nextInt(1, LayerParameters.MAX_LAYERS + 1));
    }
    return "layer action "
        + actionIndex
        + ", with layer "
        + layers.selectedLayerProperty().getValue()
        + " selected";
  }

  private String closeDialog() {
    if (RandomUiActions.getTopWindow().equals(stage)) {
      return "";
    }
    if (random.nextBoolean()) {
      FileChooserStub.saveAll(tempDirectory.resolve("figure-" + random.nextInt(3) + ".pdf"));
      return "save the figure";
    }
    RandomUiActions.closeTopWindow();
    stage.requestFocus();
    return "close the dialog";
  }

  private void createDatasets() {
    Arrays.stream(BuiltInDataset.values()).map(BuiltInDataset::source).forEach(sources::add);
    for (int[] shape : new int[][] {{1, 40}, {2, 3}, {30, 13}}) {
      Path file = tempDirectory.resolve(shape[0] + ".npy");
      ArrayWriter.write(file, "", ImageStackFixtures.createSmoothNoise(shape[0], shape[1]));
      sources.add(file.toString());
    }
    sources.add(tempDirectory.resolve("absent.png").toString());
  }

  private void checkIdleWindow() {
    if (callOnFxThread(() -> stage.getScene().getRoot().lookupAll(".list-cell").size())
        > MAX_CELLS) {
      failures.recordFailure("A list view has created more than MAX_CELLS cells.", "");
    }
    if (waitUntilTrue(IDLE_TIMEOUT, () -> StaleViewDetector.isIdle(window))) {
      checkCount++;
      if (!waitUntilTrue(
          FailureCollector.FREEZE_TIMEOUT,
          () -> StaleViewDetector.findStaleResults(window).isEmpty())) {
        failures.recordFailure(
            callOnFxThread(() -> StaleViewDetector.findStaleResults(window)), "");
      }
    }
  }

  private static boolean waitUntilTrue(Duration timeout, Callable<Boolean> condition) {
    try {
      WaitForAsyncUtils.waitFor(
          timeout.toMillis(), TimeUnit.MILLISECONDS, () -> callOnFxThread(condition));
      return true;
    } catch (TimeoutException _) {
      return false;
    }
  }

  private void reopenWindow(RandomUiActions input) throws IOException, TimeoutException {
    var closed = new WeakReference<>(window);
    windowCount++;
    interact(() -> RandomUiActions.closeAllExcept(stage));
    interact(stage::close);
    openWindow();
    // The headless robot references the last window that it used, even after that has closed.
    interact(input::moveMouseToTopWindow);
    for (int i = 0; i < GC_ATTEMPTS && !closed.refersTo(null); i++) {
      sleep(500);
      ManagementFactory.getMemoryMXBean().gc();
    }
    if (!closed.refersTo(null)) {
      failures.recordFailure("Window " + windowCount + " is still reachable after closing.", "");
      dumpHeap("window-" + windowCount);
    }
  }

  private static void dumpHeap(String name) throws IOException {
    String directory = System.getProperty("stress.dumpDirectory");
    if (directory != null) {
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .dumpHeap(Path.of(directory, name + ".hprof").toString(), true);
    }
  }

  private static long measureHeapMegabytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20;
  }
}
