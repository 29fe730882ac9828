package org.kernelscope.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import java.util.Optional;

/**
 * How a model was made. It has no effect on the predictions, and holds no path.
 *
 * @param version the version of Kernelscope
 * @param dataset the name of the training data
 * @param datasetHash the SHA-256 of its values, labels, groups and partitions
 * @param split the name of the split
 * @param trainingCount the number of training images
 * @param settings the hyperparameters, by option name
 * @param validation the cross-validated accuracy in per cent, if there are enough images for one
 */
public record Provenance(
    @JsonProperty("version") String version,
    @JsonProperty("dataset") String dataset,
    @JsonProperty("datasetHash") String datasetHash,
    @JsonProperty("split") String split,
    @JsonProperty("trainingCount") int trainingCount,
    @JsonProperty("settings") Map<String, String> settings,
    @JsonProperty("validation") Optional<Double> validation) {}
