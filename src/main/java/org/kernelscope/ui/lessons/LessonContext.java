package org.kernelscope.ui.lessons;

import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.stage.Stage;
import org.kernelscope.ui.inspector.InspectorModel;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.services.View;
import org.kernelscope.ui.services.WindowServices;
import org.kernelscope.ui.sweep.SweepModel;
import org.kernelscope.ui.trees.TreesModel;

/** The parts of a window that lessons and presentation mode use. */
public record LessonContext(
    Stage stage,
    WindowServices services,
    Supplier<List<String>> tabTitles,
    StringProperty selectedTab,
    ObservableValue<View> selectedView,
    KernelsModel kernels,
    TreesModel trees,
    InspectorModel inspector,
    SweepModel sweeps) {}
