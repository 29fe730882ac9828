package org.kernelscope.model.file;

import static org.kernelscope.model.file.ModelArchive.require;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.preprocess.ChannelScaling;
import org.kernelscope.data.preprocess.OutlierFilter;
import org.kernelscope.data.preprocess.Preprocessing;
import org.kernelscope.data.preprocess.ValuePreprocessor;
import org.kernelscope.data.preprocess.ValueRange;
import org.kernelscope.data.source.SizeLimits;
import org.kernelscope.data.source.SourceFormat;

/** The saved form of {@link Preprocessing}. An empty list turns its step off. */
record PreprocessingDto(
    @JsonProperty("height") int height,
    @JsonProperty("width") int width,
    @JsonProperty("channels") int channels,
    @JsonProperty("storedHeight") int storedHeight,
    @JsonProperty("storedWidth") int storedWidth,
    @JsonProperty("sampleRate") double sampleRate,
    @JsonProperty("options") Map<String, String> options,
    @JsonProperty("roles") Map<String, Role> roles,
    @JsonProperty("outlierRanges") List<OutlierRangeDto> outlierRanges,
    @JsonProperty("channelOffsets") List<Double> channelOffsets,
    @JsonProperty("channelScales") List<Double> channelScales,
    @JsonProperty("minima") List<Double> minima,
    @JsonProperty("maxima") List<Double> maxima,
    @JsonProperty("minSpread") double minSpread) {
  record OutlierRangeDto(
      @JsonProperty("channel") int channel,
      @JsonProperty("min") float min,
      @JsonProperty("max") float max) {}

  static PreprocessingDto of(Preprocessing preprocessing) {
    Optional<ChannelScaling> scaling = preprocessing.values().scaling();
    return new PreprocessingDto(
        preprocessing.size().height(),
        preprocessing.size().width(),
        preprocessing.channels(),
        preprocessing.format().size().height(),
        preprocessing.format().size().width(),
        preprocessing.format().sampleRate(),
        SettingsCodec.write(preprocessing.options(), Preprocessing.INHERITED_PARAMETERS),
        preprocessing.roles(),
        preprocessing.values().outlierRanges().stream()
            .map(range -> new OutlierRangeDto(range.channel(), range.min(), range.max()))
            .toList(),
        scaling.map(ChannelScaling::offsets).orElse(List.of()),
        scaling.map(ChannelScaling::scales).orElse(List.of()),
        preprocessing.range().minima(),
        preprocessing.range().maxima(),
        preprocessing.range().minSpread());
  }

  Preprocessing toPreprocessing() {
    require(
        height > 0 && width > 0 && channels > 0 && storedHeight > 0 && storedWidth > 0,
        "the input’s size is not positive");
    SizeLimits.requireImage("its input", new Size2D(height, width), channels);
    SizeLimits.requireImage("its stored input", new Size2D(storedHeight, storedWidth), 1);
    require(
        outlierRanges.stream()
            .allMatch(
                range -> range.channel >= 0 && range.channel < channels && range.min <= range.max),
        "outlierRanges does not match the channels");
    require(
        minima.size() == channels && maxima.size() == channels,
        "minima and maxima do not match the channels");
    require(
        channelOffsets.size() == channelScales.size()
            && (channelScales.isEmpty() || channelScales.size() == channels)
            && !channelScales.contains(0.0),
        "channelOffsets and channelScales do not match the channels");
    return new Preprocessing(
        new Size2D(height, width),
        channels,
        new SourceFormat(new Size2D(storedHeight, storedWidth), sampleRate),
        SettingsCodec.read(options, Preprocessing.INHERITED_PARAMETERS),
        Map.copyOf(roles),
        new ValuePreprocessor(
            outlierRanges.stream()
                .map(range -> new OutlierFilter.TypicalRange(range.channel, range.min, range.max))
                .toList(),
            Optional.of(new ChannelScaling(List.copyOf(channelOffsets), List.copyOf(channelScales)))
                .filter(_ -> !channelScales.isEmpty())),
        new ValueRange(List.copyOf(minima), List.copyOf(maxima), minSpread));
  }
}
