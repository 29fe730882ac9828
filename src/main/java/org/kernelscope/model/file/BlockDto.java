package org.kernelscope.model.file;

import static org.kernelscope.model.file.ModelArchive.require;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;
import org.kernelscope.classify.FeatureBlock;
import org.kernelscope.classify.readout.EnergyReadout;
import org.kernelscope.classify.readout.PooledReadout;
import org.kernelscope.classify.readout.Readout;
import org.kernelscope.classify.readout.ThresholdReadout;
import org.kernelscope.core.Size2D;
import org.kernelscope.transform.stack.LayerStack;
import org.kernelscope.transform.stack.Pooling;
import org.kernelscope.transform.stack.PoolingAxis;

/**
 * The saved form of a {@link FeatureBlock}. Its features are the log energies, or else {@code
 * pooling}'s, or else the codes.
 */
record BlockDto(
    @JsonProperty("layer") int layer,
    @JsonProperty("usesGains") boolean usesGains,
    @JsonProperty("weight") float weight,
    @JsonProperty("beta") float beta,
    @JsonProperty("pooling") Optional<PoolingDto> pooling,
    @JsonProperty("logEnergy") boolean logEnergy) {
  record PoolingDto(
      @JsonProperty("normalization") Optional<NormalizationDto> normalization,
      @JsonProperty("rows") AxisDto rows,
      @JsonProperty("columns") AxisDto columns,
      @JsonProperty("cellEpsilon") Optional<Float> cellEpsilon) {}

  record NormalizationDto(
      @JsonProperty("gain") float gain, @JsonProperty("epsilon") float epsilon) {}

  record AxisDto(
      @JsonProperty("padding") int padding,
      @JsonProperty("stride") int stride,
      @JsonProperty("blocksPerCell") int blocksPerCell) {
    static AxisDto of(PoolingAxis axis) {
      return new AxisDto(axis.padding(), axis.stride(), axis.blocksPerCell());
    }

    PoolingAxis toAxis(int length) {
      require(
          (padding == 0 || padding == 1)
              && stride > padding
              && (blocksPerCell == 1 || blocksPerCell == 2)
              && (long) stride * blocksPerCell <= length + 2L * padding,
          "a block’s cells do not fit its layer");
      return new PoolingAxis(length, padding, stride, blocksPerCell);
    }
  }

  static BlockDto of(FeatureBlock block) {
    return switch (block.readout()) {
      case ThresholdReadout codes ->
          new BlockDto(
              block.layer(),
              block.usesGains(),
              block.weight(),
              codes.beta(),
              Optional.empty(),
              false);
      case EnergyReadout _ ->
          new BlockDto(block.layer(), block.usesGains(), block.weight(), 0, Optional.empty(), true);
      case PooledReadout(Pooling cells) ->
          new BlockDto(
              block.layer(),
              block.usesGains(),
              block.weight(),
              cells.beta(),
              Optional.of(
                  new PoolingDto(
                      cells
                          .normalization()
                          .map(pixels -> new NormalizationDto(pixels.gain(), pixels.epsilon())),
                      AxisDto.of(cells.rows()),
                      AxisDto.of(cells.columns()),
                      cells.cellEpsilon())),
              false);
    };
  }

  FeatureBlock toBlock(LayerStack stack) {
    require(layer >= 1 && layer <= stack.depth(), "a block’s layer does not exist");
    Size2D size = stack.getLayer(layer).inputSize();
    int kernelCount = stack.getLayer(layer).shape().count();
    if (logEnergy) {
      return new FeatureBlock(layer, usesGains, new EnergyReadout(size, kernelCount), weight);
    }
    Readout readout =
        pooling
            .<Readout>map(cells ->
                new PooledReadout(
                    new Pooling(
                        kernelCount,
                        cells.normalization.map(
                            pixels -> new Pooling.PixelNormalization(pixels.gain, pixels.epsilon)),
                        beta,
                        cells.rows.toAxis(size.height()),
                        cells.columns.toAxis(size.width()),
                        cells.cellEpsilon)))
            .orElseGet(() -> new ThresholdReadout(size, kernelCount, beta));
    return new FeatureBlock(layer, usesGains, readout, weight);
  }
}
