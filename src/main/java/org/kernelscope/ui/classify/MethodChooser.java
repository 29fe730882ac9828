package org.kernelscope.ui.classify;

import java.util.List;
import java.util.function.Function;
import javafx.collections.ObservableSet;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.ui.controls.Widgets;

/** The toggles that select a comparison's rows and columns. */
final class MethodChooser extends VBox {
  MethodChooser(ClassifyModel model) {
    ComparisonModel comparison = model.comparison();
    FlowPane classifiers =
        createToggles(
            ClassifierType.GENERAL_PURPOSE, ClassifierType::key, comparison.classifiers());
    FlowPane features =
        createToggles(List.of(FeatureType.values()), FeatureType::key, comparison.features());
    addBanks(features, model);
    getStyleClass().add("methods");
    getChildren().addAll(createRow("Features", features), createRow("Classifiers", classifiers));
  }

  private static Node createRow(String name, FlowPane chips) {
    HBox.setHgrow(chips, Priority.ALWAYS);
    return new HBox(Widgets.createLabel(name, "muted"), chips);
  }

  /** Appends a button that removes each imported bank, and one that adds a bank. */
  private static void addBanks(FlowPane chips, ClassifyModel model) {
    ComparisonModel comparison = model.comparison();
    Button addButton =
        Widgets.createButton(
            "Add Bank…",
            "Give kernels from a file a row of their own",
            new BankImporter(model.services(), model)::promptForRow,
            "small");
    addButton.setId("add-bank");
    int toggleCount = chips.getChildren().size();
    comparison
        .banksProperty()
        .subscribe(banks -> {
          chips.getChildren().remove(toggleCount, chips.getChildren().size());
          for (NamedBank bank : banks) {
            String help = "Remove the row “" + bank.name() + "”";
            Button chip =
                Widgets.createButton(
                    bank.name() + "  ×", help, () -> comparison.removeBank(bank), "small", "bank");
            chip.setMnemonicParsing(false);
            chip.setAccessibleText(help);
            chip.setWrapText(true);
            chip.setMinWidth(0);
            chip.maxWidthProperty().bind(chips.widthProperty());
            chips.getChildren().add(chip);
          }
          chips.getChildren().add(addButton);
        });
  }

  private static <T extends HasDisplayName> FlowPane createToggles(
      List<T> options, Function<T, String> key, ObservableSet<T> selected) {
    var chips = Widgets.addStyles(new FlowPane(), "chips");
    for (T option : options) {
      var chip = new ToggleButton(option.getDisplayName());
      chip.setId("with-" + key.apply(option));
      chip.setSelected(selected.contains(option));
      selected.subscribe(() -> chip.setSelected(selected.contains(option)));
      chip.selectedProperty()
          .subscribe((_, isSelected) -> {
            if (isSelected) {
              selected.add(option);
            } else {
              selected.remove(option);
            }
          });
      chips.getChildren().add(chip);
    }
    return chips;
  }
}
