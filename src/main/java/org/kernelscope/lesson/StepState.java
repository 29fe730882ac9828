package org.kernelscope.lesson;

import java.util.List;
import java.util.Optional;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.teaching.PlaybackSpeed;
import org.kernelscope.transform.KernelBank;

/**
 * The initial state of a step.
 *
 * @param data a sample's name, or the absolute path of a file or directory
 * @param dataOptions the options for loading the data
 * @param initialKernels the initial kernels; if empty, they come from the seed
 * @param laterKernels the initial kernels of a stack's layers after the first
 * @param imageIndex the selected image, from 0
 * @param layer the selected layer of a stack, from 1
 * @param selectedIndex the selected kernel or tree node, from 0; negative for none
 */
public record StepState(
    String data,
    Settings dataOptions,
    Settings settings,
    Optional<KernelBank> initialKernels,
    List<KernelBank> laterKernels,
    int imageIndex,
    int layer,
    int selectedIndex,
    boolean paused,
    PlaybackSpeed speed,
    StepViewState views) {}
