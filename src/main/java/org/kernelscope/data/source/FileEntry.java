package org.kernelscope.data.source;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;

/**
 * A file on disk or in an archive.
 *
 * @param name the path below the opened directory or archive, with forward slashes
 * @param path the file's path, if it is on disk and allows random access
 */
public record FileEntry(
    String name, long size, Optional<Path> path, IOSupplier<InputStream> opener) {
  public static FileEntry of(Path file) {
    return of(String.valueOf(file.getFileName()), file.toFile().length(), file);
  }

  static FileEntry of(String name, long size, Path file) {
    Optional<Path> path = name.endsWith(".gz") ? Optional.empty() : Optional.of(file);
    return new FileEntry(name, size, path, () -> Files.newInputStream(file));
  }

  /** Entries are keys of large maps, and a record's generated methods are slow to warm up. */
  @Override
  public boolean equals(Object other) {
    return other instanceof FileEntry entry
        && opener.equals(entry.opener)
        && name.equals(entry.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  public String getFileName() {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** Returns the lower-case text after the file name's last full stop, or an empty string. */
  public String getExtension() {
    int dot = name.lastIndexOf('.');
    return dot > name.lastIndexOf('/') ? name.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
  }

  /** Returns the file name without its extension. */
  public String getStem() {
    String fileName = getFileName();
    return fileName.substring(
        0, fileName.contains(".") ? fileName.lastIndexOf('.') : fileName.length());
  }
}
