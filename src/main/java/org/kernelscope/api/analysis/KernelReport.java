package org.kernelscope.api.analysis;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.experiment.evaluation.PairedDifference;
import org.kernelscope.experiment.inspection.KernelSimilarity;
import org.kernelscope.experiment.inspection.ResponseSurvey;

/**
 * The measurements of one kernel. Those that need data or labels are empty without them.
 *
 * @param index its index in the bank, from 0
 * @param nearest the most similar other kernel, over all shifts and both signs
 * @param peakFrequency in cycles per pixel or sample of the data
 * @param orientation of the stripes at the peak, in degrees anticlockwise from horizontal
 * @param activation its mean feature
 * @param classActivations its mean feature by class name
 * @param patches its strongest patches, the strongest first
 * @param change the validation accuracy without it, minus that of the whole stack
 */
public record KernelReport(
    int index,
    Optional<KernelSimilarity.Match> nearest,
    double peakFrequency,
    Optional<Double> orientation,
    Optional<Double> activation,
    Map<String, Double> classActivations,
    List<ResponseSurvey.Patch> patches,
    Optional<PairedDifference> change) {}
