package org.kernelscope.lesson;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.experiment.sweep.SweepResult;

/**
 * The state of the views at the start of a step.
 *
 * @param modes the labels of the selected mode buttons by card title; other modes take their
 *     defaults
 * @param sweep the sweep that the Sweep view displays
 */
public record StepViewState(
    Map<String, List<String>> modes, boolean inspectorOpen, Optional<SweepResult> sweep) {}
