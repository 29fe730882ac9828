package org.kernelscope.classify;

import org.kernelscope.classify.readout.Readout;

/**
 * A contiguous range of a feature vector: one read-out of one layer's responses.
 *
 * @param layer the layer's number, from 1
 * @param usesGains whether the responses are those of the kernels scaled to unit mean square
 * @param weight multiplies the read-out's vector, to set its total variance on the training images
 */
public record FeatureBlock(int layer, boolean usesGains, Readout readout, float weight) {
  FeatureBlock withWeight(float newWeight) {
    return new FeatureBlock(layer, usesGains, readout, newWeight);
  }
}
