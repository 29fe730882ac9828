package org.kernelscope.model.file;

import static org.kernelscope.model.file.ModelArchive.require;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.StackLayer;

/** The saved form of a {@link StackLayer}, without its kernels. */
record LayerDto(
    @JsonProperty("channelMeans") List<Double> channelMeans,
    @JsonProperty("mean") double mean,
    @JsonProperty("scale") double scale,
    @JsonProperty("padding") String padding,
    @JsonProperty("gains") List<Double> gains,
    @JsonProperty("normalizesContrast") boolean normalizesContrast,
    @JsonProperty("beta") double beta) {
  static LayerDto of(StackLayer layer) {
    ConvolutionLayer convolution = layer.convolution();
    return new LayerDto(
        layer.channelMeans(),
        convolution.statistics().mean(),
        convolution.statistics().standardDeviation(),
        TransformParameters.PADDING.type().format(convolution.padding()),
        layer.gains(),
        layer.normalizesContrast(),
        convolution.beta());
  }

  StackLayer toLayer(Size2D inputSize, int channels, NdArray kernels) {
    int[] shape = kernels.shape();
    require(
        shape.length == (channels == 1 ? 3 : 4)
            && shape[0] == gains.size()
            && (channels == 1 || shape[3] == channels)
            && channelMeans.size() == channels,
        kernels.name() + " does not match its layer’s input");
    var size = new Size2D(shape[1], shape[2]);
    require(size.fitsIn(inputSize), kernels.name() + " is larger than its layer’s input");
    require(scale > 0 && beta >= 0, "a layer’s scale or beta is out of range");
    var bank = new KernelBank(new BankShape(shape[0], size, channels), kernels.toRowMajor());
    return new StackLayer(
        inputSize,
        channelMeans,
        new ConvolutionLayer(
            bank,
            new ImageStatistics(mean, scale),
            TransformParameters.PADDING.parse(padding),
            beta),
        gains,
        normalizesContrast);
  }
}
