package org.kernelscope.api.models;

import java.util.List;
import java.util.Optional;

/**
 * The summary of a source's predictions.
 *
 * @param imageCount the number of images that were classified
 * @param accuracy in per cent; empty unless some image is labelled with one of the model's classes
 * @param notes every assumption and warning, as complete sentences
 * @param warnings the notes that a front end must show
 */
public record PredictionReport(
    long imageCount, Optional<Double> accuracy, List<String> notes, List<String> warnings) {}
