package org.kernelscope.ui.trees;

import java.util.Optional;
import javafx.scene.Node;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.ViewLayout;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.View;
import org.kernelscope.ui.services.WindowServices;

/**
 * Displays the tree during training, with cards for the selected node, the data, the solvers and
 * the operation count.
 */
public final class TreesView implements View {

  private final TreesModel model;
  private final BranchAnimation branchAnimation;
  private final ViewLayout layout;

  public TreesView(TreesModel model, WindowServices services) {
    this.model = model;
    branchAnimation = new BranchAnimation(model);
    var details = new TreeDetailCards(model);
    var grid =
        new CardGrid(
            CardGrid.createColumn(
                1,
                CardGrid.createRow(
                    61,
                    CardGrid.createCell(77, new TreeCard(model).createCard()),
                    CardGrid.createColumn(
                        23,
                        CardGrid.createCell(60, details.createTilingCard()),
                        CardGrid.createCell(40, details.createOperationsCard()))),
                CardGrid.createRow(
                    39,
                    CardGrid.createCell(39, details.createPathCard(branchAnimation)),
                    CardGrid.createCell(31, details.createDataCard()),
                    CardGrid.createCell(31, details.createSharingCard()),
                    CardGrid.createCell(30, details.createSolversCard()))));
    layout = new ViewLayout(grid, TreesPanel.of(model, services));
  }

  @Override
  public LearnerType getLearnerType() {
    return LearnerType.TREES;
  }

  @Override
  public Node getNode() {
    return layout;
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
  public boolean advance() {
    return branchAnimation.advanceOneEdge();
  }

  @Override
  public void setActive(boolean active) {
    model.setVisible(active);
  }
}
