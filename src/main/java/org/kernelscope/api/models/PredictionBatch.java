package org.kernelscope.api.models;

import java.util.List;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.numeric.matrix.FloatMatrix;

/**
 * The predictions for consecutive images of a source.
 *
 * @param items the images after preprocessing, with their names and any labels
 * @param features the feature vector of each image
 * @param scores a row for each image, with a column for each class; higher is more likely
 * @param predictions the name of the class with the highest score, for each image
 */
public record PredictionBatch(
    List<LoadedImage> items, FloatMatrix features, FloatMatrix scores, List<String> predictions) {}
