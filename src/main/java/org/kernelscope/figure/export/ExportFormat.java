package org.kernelscope.figure.export;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.HasDisplayName;

/** The file formats of a figure. Each constant is named after its extension. */
public enum ExportFormat implements HasDisplayName {
  PDF,
  SVG,
  PNG,
  GIF,
  CSV,
  TEX;

  /** The format that a file's extension names, in any letter case. */
  public static Optional<ExportFormat> of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Stream.of(values()).filter(format -> name.endsWith(format.getExtension())).findFirst();
  }

  /** Returns the extension, including the dot. */
  public String getExtension() {
    return "." + name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String getDisplayName() {
    return this == TEX ? "LaTeX" : name();
  }

  public boolean isText() {
    return this == CSV || this == TEX;
  }

  public boolean supports(ExportableFigure figure) {
    return switch (this) {
      case PDF, SVG, PNG -> true;
      case GIF -> figure.animation().isPresent();
      case CSV -> figure.table().isPresent() || figure.hasCurves();
      case TEX -> figure.table().isPresent();
    };
  }
}
