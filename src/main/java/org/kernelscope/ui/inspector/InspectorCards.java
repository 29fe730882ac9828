package org.kernelscope.ui.inspector;

import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.kernelscope.experiment.inspection.ImportanceReport;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.Widgets;

/** Creates the inspector's cards. */
record InspectorCards(InspectorModel model) {
  Card createCard(FigureKind kind) {
    var view = new FigureView(model.figureProperty(kind));
    view.setId("inspector-" + kind.key());
    if (kind == FigureKind.STRONGEST) {
      IntegerProperty image = model.getKernels().getDatasetModel().selectedImageProperty();
      view.getDrawableView().bindSelection(image, target -> image.set((Integer) target));
    } else if (Set.of(FigureKind.SIMILARITY, FigureKind.ACTIVATION, FigureKind.IMPORTANCE)
        .contains(kind)) {
      var kernel = model.getKernels().selectedKernelProperty();
      view.getDrawableView().bindSelection(kernel, target -> kernel.set((KernelIndex) target));
    }
    Card card = createUnboundCard(kind, view).withFigureSpec(() -> model.createSpec(kind));
    return kind == FigureKind.IMPORTANCE ? addPruningTools(card) : card;
  }

  private static Card createUnboundCard(FigureKind kind, FigureView view) {
    return switch (kind) {
      case STRONGEST ->
          new Card(
              "Strongest patches",
              "The receptive fields with the highest responses, at most one from each image. A convolution reverses the kernel, so they resemble its taps rotated by 180°. Click one to open its image.",
              view);
      case LOCATION ->
          new Card(
              "Location",
              "The selected image, with the position at which the kernel responds most.",
              view);
      case TAPS -> new Card("Taps", "The kernel’s weights, by their offset from its centre.", view);
      case SPECTRUM ->
          new Card(
              "Spectrum",
              "The gain at each frequency. The orientation is that of the stripes at the peak, anticlockwise from horizontal.",
              view);
      case HISTOGRAM ->
          new Card(
              "Responses",
              "The distribution of the kernel’s responses, on a logarithmic count axis. Those that pass β become features.",
              view);
      case NEAREST ->
          new Card(
              "Nearest kernel",
              "The kernel with the highest normalised cross-correlation, over all shifts and both signs. 1 is a shifted copy.",
              view);
      case SIMILARITY ->
          new Card(
              "Similarity",
              "The highest normalised cross-correlation of each pair, over all shifts and both signs. Click a row to select its kernel.",
              view);
      case ACTIVATION ->
          new Card(
              "Class activation",
              "Each kernel’s mean feature in each class, relative to its mean over all classes.",
              view);
      case IMPORTANCE ->
          new Card(
              "Importance",
              "The change in validation accuracy when one kernel is removed and the classifier is refitted, with its paired 95 % interval. No test image is read.",
              view);
      default ->
          new Card(
              "Reconstruction",
              "The selected image, recovered from the layer’s thresholded features and the image’s mean. A later layer recovers its own input channels.",
              view);
    };
  }

  private Card addPruningTools(Card card) {
    ImportanceModel importance = model.getImportance();
    var sort = Widgets.addTooltip(new ToggleButton("Sort"), "Put the most important kernel first");
    sort.setId("sort-kernels");
    sort.selectedProperty().bindBidirectional(importance.sortedProperty());
    var prune =
        Widgets.addTooltip(
            Widgets.addStyles(new MenuButton("Keep best"), "quiet"),
            "Disable all but the most important kernels of this layer");
    prune.setId("keep-best");
    prune.setOnShowing(
        _ -> importance.reportProperty().getValue().ifPresent(report -> listCounts(report, prune)));
    var isUnranked =
        Bindings.createBooleanBinding(
            () ->
                importance
                        .reportProperty()
                        .getValue()
                        .filter(report -> !report.ranking().isEmpty())
                        .isEmpty()
                    || importance.staleProperty().getValue(),
            importance.reportProperty(),
            importance.staleProperty());
    sort.disableProperty().bind(isUnranked);
    prune.disableProperty().bind(isUnranked);
    return card.withTool(Widgets.addStyles(new HBox(sort), "segments", "modes"))
        .withTool(prune)
        .withStale(importance.staleProperty())
        .withSubtitle(
            importance
                .getJob()
                .busyProperty()
                .flatMap(isBusy ->
                    importance
                        .reportProperty()
                        .map(report -> isBusy ? describeProgress(report) : "")));
  }

  private void listCounts(ImportanceReport report, MenuButton menu) {
    int kernelCount = report.changes().size();
    menu.getItems()
        .setAll(
            IntStream.iterate(kernelCount, count -> count > 0, count -> count - 1)
                .mapToObj(count -> {
                  var item =
                      new RadioMenuItem(
                          count == kernelCount ? "All " + count : Integer.toString(count));
                  item.setSelected(count == report.countEnabled());
                  item.setOnAction(_ -> model.getImportance().keepBest(count));
                  return item;
                })
                .toList());
  }

  private static String describeProgress(Optional<ImportanceReport> report) {
    return report
        .filter(partial -> partial.ranking().isEmpty())
        .map(partial -> partial.countMeasured() + " of " + partial.changes().size())
        .orElse("scoring…");
  }
}
