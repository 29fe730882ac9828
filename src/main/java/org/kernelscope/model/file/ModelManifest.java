package org.kernelscope.model.file;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.kernelscope.classify.linear.LinearClassifier;
import org.kernelscope.model.Provenance;
import org.kernelscope.model.TrainedModel;

/**
 * The JSON entry of a model file.
 *
 * @param classifier {@link #LINEAR} or {@link #NEAREST_NEIGHBOR}
 */
record ModelManifest(
    @JsonProperty("format") int format,
    @JsonProperty("classes") List<String> classes,
    @JsonProperty("preprocessing") PreprocessingDto preprocessing,
    @JsonProperty("layers") List<LayerDto> layers,
    @JsonProperty("blocks") List<BlockDto> blocks,
    @JsonProperty("classifier") String classifier,
    @JsonProperty("provenance") Provenance provenance) {
  static final String LINEAR = "linear";
  static final String NEAREST_NEIGHBOR = "nearest-neighbour";

  static ModelManifest of(TrainedModel model) {
    return new ModelManifest(
        ModelFile.FORMAT,
        model.classNames(),
        PreprocessingDto.of(model.preprocessing()),
        model.features().stack().layers().stream().map(LayerDto::of).toList(),
        model.features().blocks().stream().map(BlockDto::of).toList(),
        model.classifier() instanceof LinearClassifier ? LINEAR : NEAREST_NEIGHBOR,
        model.provenance());
  }
}
