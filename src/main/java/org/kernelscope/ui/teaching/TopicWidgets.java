package org.kernelscope.ui.teaching;

import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.kernels.KernelsModel;

/** Factories and lookups that the topics share. */
final class TopicWidgets {
  private TopicWidgets() {}

  /** Returns the selected kernel's index, or 0 if it is out of range for {@code bank}. */
  static int getKernelIndex(KernelsModel model, KernelBank bank) {
    int index = model.selectedKernelProperty().get().index();
    return index >= 0 && index < bank.shape().count() ? index : 0;
  }

  static FigureView createFigureView(
      String id, KernelsModel model, ObservableValue<Drawable> drawable) {
    var view = new FigureView(drawable);
    view.setId(id);
    view.getDrawableView()
        .bindSelection(
            model
                .selectedKernelProperty()
                .map(kernel -> new KernelIndex(Math.max(0, kernel.index()))),
            target -> {
              if (target instanceof KernelIndex kernel) {
                model.selectedKernelProperty().set(kernel);
              }
            });
    return view;
  }

  /** Creates a card whose tools stay visible in presentation mode. */
  static Card createInteractiveCard(String title, String help, Node content) {
    return Widgets.addStyles(new Card(title, help, content), "hands-on");
  }

  /** Returns the hit target under the pointer, if it is an instance of {@code type}. */
  static <T> Optional<T> findTarget(MouseEvent e, FigureView view, Class<T> type) {
    return view.getDrawableView()
        .findHitRegion(e.getX(), e.getY())
        .map(HitRegion::target)
        .filter(type::isInstance)
        .map(type::cast);
  }
}
