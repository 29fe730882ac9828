package org.kernelscope.tree.design;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The cost and accuracy of a clustered tree at one amount of sharing, after a short direct fit.
 *
 * @param sharing from 0, one branch per atom, to 1, a single trunk
 * @param operations floating-point operations per pixel, with a multiply-add as two
 * @param snrMean the mean over the atoms, in dB
 */
public record SharingPoint(
    @JsonProperty("sharing") double sharing,
    @JsonProperty("operations") long operations,
    @JsonProperty("snr_mean") double snrMean,
    @JsonProperty("snr_min") double snrMin) {}
