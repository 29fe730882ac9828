package org.kernelscope.workspace;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.kernelscope.core.AppInfo;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.error.MemoryGuard;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.io.Json;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import org.kernelscope.workspace.format.Format1Migration;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.format.WorkspaceSection;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A .kscope file: a zip of workspace.json and the .npy arrays that it names. */
public final class WorkspaceFile {
  public static final String EXTENSION = ".kscope";

  /** The name of the workspace in a command's output directory. */
  public static final String DEFAULT_FILE_NAME = "workspace" + EXTENSION;

  static final int FORMAT_VERSION = 2;

  private static final String INDEX_ENTRY = "workspace.json";
  private static final long MAX_BYTES = 8L << 30;

  /** The memory of parsed JSON, as a multiple of its size in bytes. */
  private static final int JSON_MEMORY_FACTOR = 12;

  /** Constant, so that equal workspaces give identical files. */
  private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private WorkspaceFile() {}

  public static boolean hasExtension(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(EXTENSION);
  }

  /**
   * Writes the file atomically.
   *
   * @throws InvalidInputException if it cannot be written
   */
  public static void write(Workspace workspace, Path file) {
    write(workspace, file, "");
  }

  /**
   * As {@link #write(Workspace, Path)}, with a zip comment that the next save does not preserve.
   */
  public static void write(Workspace workspace, Path file, String zipComment) {
    AtomicFileWriter.write(file, out -> writeArchive(workspace, file, zipComment, out));
  }

  /**
   * As {@link #write(Workspace, Path)}, unless the file has changed since it had version {@code
   * expected}.
   *
   * @throws FileVersion.ConflictException if it has changed
   */
  public static void writeIfUnchanged(
      Workspace workspace, Path file, Optional<FileVersion> expected) {
    AtomicFileWriter.write(
        file,
        out -> {
          writeArchive(workspace, file, "", out);
          // Checked last, just before the rename, because writing can take seconds.
          expected.ifPresent(version -> version.checkUnchanged(file));
        });
  }

  private static void writeArchive(
      Workspace workspace, Path file, String zipComment, OutputStream out) throws IOException {
    var context = new ArchiveWriteContext(file);
    ObjectNode index =
        Json.MAPPER
            .createObjectNode()
            .put("format", FORMAT_VERSION)
            .put("kernelscope", AppInfo.getVersion());
    SectionRegistry.ALL.forEach(section -> section.writeTo(index, workspace, context));
    try (var zip = new ZipOutputStream(out)) {
      zip.setComment(zipComment);
      zip.setLevel(Deflater.BEST_SPEED);
      long bytes =
          JSON_MEMORY_FACTOR
              * writeEntry(
                  zip, INDEX_ENTRY, entry -> entry.write(Json.MAPPER.writeValueAsBytes(index)));
      // Floating-point arrays barely compress, and autosave must be fast.
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (var array : context.getArrays().entrySet()) {
        bytes += writeEntry(zip, array.getKey(), array.getValue());
        if (bytes > MAX_BYTES) {
          throw new InvalidInputException(
              file + " would exceed the limit of 8 GB. Delete some runs, and save again.");
        }
      }
    }
  }

  /**
   * Reads every section of the file.
   *
   * @throws InvalidInputException if it is missing, damaged or in a newer format
   */
  public static Workspace read(Path file) {
    return read(file, _ -> {});
  }

  /** As {@link #read(Path)}, and reports each stored result that cannot be reproduced. */
  public static Workspace read(Path file, Consumer<String> warningListener) {
    if (!Files.isRegularFile(file)) {
      throw new InvalidInputException("There is no workspace file “" + file + "”.");
    }
    int format;
    try (var zip = new ZipFile(file.toFile())) {
      checkUncompressedSize(zip);
      JsonNode index = Json.MAPPER.readTree(readEntry(zip, INDEX_ENTRY));
      format = index.required("format").intValue();
      if (format == 1) {
        Format1Migration.migrate((ObjectNode) index);
      }
      if (format >= 1 && format <= FORMAT_VERSION) {
        var context =
            new ArchiveReadContext(file, name -> readEntry(zip, name), Format1Migration.DEFAULTS);
        Workspace workspace = Workspace.EMPTY;
        for (WorkspaceSection<?, ?> section : SectionRegistry.ALL) {
          workspace = section.readInto(workspace, index, context);
        }
        context.getWarnings().stream().distinct().forEach(warningListener);
        return workspace;
      }
    } catch (IOException | RuntimeException e) {
      throw new InvalidInputException(
          file + " cannot be opened as a workspace. " + describeFailure(e), e);
    }
    throw new InvalidInputException(
        format > FORMAT_VERSION
            ? "%s was saved by a newer Kernelscope, in format %s. This one reads up to format %s, so update it."
                .formatted(file, format, FORMAT_VERSION)
            : file + " is damaged: there is no workspace format " + format + ".");
  }

  /** Returns the uncompressed size in bytes. */
  private static long writeEntry(
      ZipOutputStream zip, String name, AtomicFileWriter.ContentWriter content) throws IOException {
    var entry = new ZipEntry(name);
    entry.setTimeLocal(ENTRY_TIME);
    zip.putNextEntry(entry);
    content.writeTo(zip);
    zip.closeEntry();
    return entry.getSize();
  }

  private static void checkUncompressedSize(ZipFile zip) {
    double bytes =
        zip.stream()
            .mapToDouble(entry ->
                (double) entry.getSize()
                    * (INDEX_ENTRY.equals(entry.getName()) ? JSON_MEMORY_FACTOR : 1))
            .sum();
    if (bytes > MAX_BYTES) {
      throw new InvalidInputException("Its uncompressed size exceeds the limit of 8 GB.");
    }
    MemoryGuard.checkMemory(2 * bytes, "It", "Open it on a larger machine.");
  }

  private static byte[] readEntry(ZipFile zip, String name) {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new InvalidInputException("It lacks " + name + ".");
    }
    try (var in = zip.getInputStream(entry)) {
      byte[] bytes = in.readNBytes((int) entry.getSize());
      var checksum = new CRC32();
      checksum.update(bytes);
      if (checksum.getValue() != entry.getCrc()) {
        throw new InvalidInputException("It is damaged: " + name + " fails its checksum.");
      }
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String describeFailure(Exception failure) {
    return switch (failure) {
      case InvalidInputException invalidInput -> String.valueOf(invalidInput.getMessage());
      case ZipException _ -> "It is truncated, damaged, or not a zip archive.";
      case JacksonException json ->
          "Its "
              + INDEX_ENTRY
              + " is damaged: "
              + String.valueOf(json.getOriginalMessage()).lines().findFirst().orElse("")
              + ".";
      case IOException io -> "It cannot be read: " + io.getMessage() + ".";
      default -> "It is damaged: its sections are inconsistent.";
    };
  }
}
