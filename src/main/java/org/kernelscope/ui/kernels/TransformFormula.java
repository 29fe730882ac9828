package org.kernelscope.ui.kernels;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.figure.kernels.CostPlots;
import org.kernelscope.transform.ObjectiveTerms;
import org.kernelscope.transform.ObjectiveTerms.Term;
import org.kernelscope.ui.controls.ObjectiveLabel;
import org.kernelscope.ui.controls.Widgets;

/** The objective's terms in use, grouped into the paper's and Kernelscope's, and the cost. */
final class TransformFormula {
  private final ObservableValue<Optional<ObjectiveTerms>> cost;

  private TransformFormula(ObservableValue<Optional<ObjectiveTerms>> cost) {
    this.cost = cost;
  }

  static Node create(ObservableValue<Optional<ObjectiveTerms>> cost) {
    return new TransformFormula(cost).createPane();
  }

  private Node createPane() {
    Node paper =
        createGroup(
            "the paper’s objective, with X ≥ 0",
            createTerm(
                "‖ST − X‖²/2n", Term.FIT, "how far the responses ST are from the features X"),
            createTerm("+ β ‖X‖₁/n", Term.SPARSITY, "the penalty on non-zero features"),
            createTerm("+ μ ‖T‖²", Term.WEIGHT_DECAY, "the penalty on large taps"),
            createTerm(
                "− λ Σ log σᵢ(LᵀT)",
                Term.DIVERSITY,
                "keeps the kernels independent, and away from zero"));
    Node locality =
        createTerm(
            "+ μκ ‖rT‖²", Term.LOCALITY, "the penalty on taps at a distance r from the centre");
    Node overlap =
        createTerm(
            "+ λη Ω(T)", Term.OVERLAP, "the penalty on responses that correlate at any shift");
    Node added = createGroup("Kernelscope’s", locality, overlap);
    Stream.of(locality, overlap, added)
        .forEach(node -> node.managedProperty().bind(node.visibleProperty()));
    added.visibleProperty().bind(locality.visibleProperty().or(overlap.visibleProperty()));
    // A run has no cost before its first pass, and the previous terms then stay.
    cost.subscribe(current ->
        current
            .map(ObjectiveTerms::listTermsInUse)
            .ifPresent(terms -> {
              locality.setVisible(terms.contains(Term.LOCALITY));
              overlap.setVisible(terms.contains(Term.OVERLAP));
            }));
    Label value = Widgets.createLabel("", "muted", "value");
    value
        .textProperty()
        .bind(bindText(terms -> "cost " + NumberFormats.formatRounded(terms.total(), 4)));
    var formula = new FlowPane(paper, added, value);
    formula.setId("formula");
    return Widgets.addStyles(formula, "formula", "grouped");
  }

  private static Node createGroup(String caption, Node... terms) {
    return Widgets.addStyles(
        new VBox(
            Widgets.addStyles(new HBox(terms), "terms"), Widgets.createLabel(caption, "muted")),
        "term-group");
  }

  private Node createTerm(String text, Term term, String description) {
    return ObjectiveLabel.createTerm(
        text,
        CostPlots.getTermColor(term),
        bindText(terms ->
            "The %s term, %s: %s"
                .formatted(
                    term.title(), NumberFormats.formatRounded(terms.get(term), 4), description)));
  }

  private ObservableValue<String> bindText(Function<ObjectiveTerms, String> formatter) {
    return cost.map(current -> current.map(formatter).orElse(""));
  }
}
