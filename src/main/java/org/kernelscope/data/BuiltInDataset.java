package org.kernelscope.data;

import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.data.array.ArrayDatasetReader;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;

/** The datasets that come with the program. */
public enum BuiltInDataset {
  FASHION("Fashion sample", "From Fashion-MNIST, by Zalando Research"),
  PHOTOS("Photographs", "Public-domain photographs, without labels"),
  TEXTURES("Textures", "Crops of public-domain textures that do not overlap"),
  SIGNALS("Synthetic signals", "Synthetic waveforms with noise");

  static final String SOURCE_PREFIX = "sample:";

  private final String title;
  private final String attribution;

  BuiltInDataset(String title, String attribution) {
    this.title = title;
    this.attribution = attribution;
  }

  /** Returns the sample that a source such as "sample:fashion" identifies. */
  public static Optional<BuiltInDataset> findBySource(String source) {
    return Stream.of(values())
        .filter(sample -> sample.source().equalsIgnoreCase(source))
        .findFirst();
  }

  /**
   * The source string for {@link DatasetLoader#open} and the command line, such as
   * "sample:fashion".
   */
  public String source() {
    return SOURCE_PREFIX + name().toLowerCase(Locale.ROOT);
  }

  public String title() {
    return title;
  }

  /** The name of its file among the resources. */
  public String fileName() {
    return name().toLowerCase(Locale.ROOT) + ".npz";
  }

  List<LoadedImage> read(LoadContext context) {
    context.addNote("%s", attribution);
    URL resource =
        Objects.requireNonNull(BuiltInDataset.class.getResource("/samples/" + fileName()));
    var file = new FileEntry(fileName(), 1 << 20, Optional.empty(), resource::openStream);
    return ArrayDatasetReader.read(source(), List.of(file), context);
  }
}
