package org.kernelscope.ui.trees;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.tree.TreeNode;
import org.kernelscope.figure.tree.TreeRenderData;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;

/** Creates cards, figures and texts that follow the displayed tree. */
record TreeCardFactory(TreesModel model) {
  Figure createFigure(Function<TreeRenderData, Figure> factory) {
    return model.renderDataProperty().getValue().map(factory).orElse(Drawable.BLANK);
  }

  Card createCard(String title, String help, Node content) {
    return new Card(title, help, content)
        .withStale(model.getRun().errorMessageProperty().map(failure -> !failure.isEmpty()));
  }

  Optional<TreeNode> getHighlightedNode() {
    return Optional.of(model.selectedNodeProperty().get());
  }

  FigureView createLinkedView(String id, ObservableValue<Figure> figure) {
    var view = new FigureView(figure);
    view.setId(id);
    view.getDrawableView().bindSelection(model.selectedNodeProperty(), model::selectNode);
    return view;
  }

  ObservableValue<Figure> bindFigure(
      Function<TreeRenderData, Figure> factory, Observable... extraDependencies) {
    Observable[] dependencies =
        Stream.concat(Stream.of(model.renderDataProperty()), Stream.of(extraDependencies))
            .toArray(Observable[]::new);
    return Bindings.createObjectBinding(() -> createFigure(factory), dependencies);
  }

  ObservableValue<String> bindText(Function<TreeRenderData, String> formatter) {
    return model.renderDataProperty().map(renderData -> renderData.map(formatter).orElse(""));
  }
}
