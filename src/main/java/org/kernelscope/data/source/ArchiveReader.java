package org.kernelscope.data.source;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;
import org.apache.commons.io.input.ChecksumInputStream;

/** Presents the members of a zip or tar archive as files, which are valid during one callback. */
public final class ArchiveReader {

  private static final long MAX_TAR_BYTES = SizeLimits.MAX_VALUES * Float.BYTES;

  /** Stored, Deflate, Deflate64 and bzip2. */
  private static final Set<Integer> ZIP_METHODS = Set.of(0, 8, 9, 12);

  private ArchiveReader() {}

  /** Reads a zip in place. */
  public static <T> T readZip(
      FileEntry file, LoadContext context, Function<List<FileEntry>, T> reader) {
    ZipFile.Builder builder = ZipFile.builder();
    file.path()
        .ifPresentOrElse(builder::setPath, () -> builder.setByteArray(context.readBytes(file)));
    try (ZipFile zip = builder.get()) {
      List<FileEntry> files = new ArrayList<>();
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        if (!ZIP_METHODS.contains(entry.getMethod()) || !zip.canReadEntryData(entry)) {
          throw createError(
              "%s is encrypted, or compressed by a method other than Deflate: unpack it first.",
              file.name());
        }
        files.add(
            new FileEntry(
                decodeName(entry),
                entry.getSize(),
                Optional.empty(),
                () -> openVerified(zip, entry)));
      }
      if (zip.getEntry("[Content_Types].xml") != null || zip.getEntry("content.xml") != null) {
        throw createError("%s is an office document: save it as CSV.", file.name());
      }
      if (files.stream().anyMatch(member -> member.name().endsWith("/data.pkl"))) {
        throw createError("%s is a PyTorch pickle: load it and call numpy.savez.", file.name());
      }
      SizeLimits.checkLimit(file.name(), files.size(), SizeLimits.MAX_IMAGES, "files");
      return reader.apply(FileLister.filterAndSort(files.stream()));
    } catch (IOException e) {
      throw ReadErrors.wrapFailure(file.name(), e);
    }
  }

  /** A gzipped tar allows no random access, so the members are copied to one temporary file. */
  public static <T> T readTar(
      FileEntry file, LoadContext context, Function<List<FileEntry>, T> reader) {
    try (var spool =
        FileChannel.open(
            Files.createTempFile("kernelscope", ".tar"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      return reader.apply(context.read(file, in -> unpackTar(file.name(), in, spool, context)));
    } catch (IOException e) {
      throw ReadErrors.wrapFailure(file.name(), e);
    }
  }

  private static List<FileEntry> unpackTar(
      String archiveName, InputStream in, FileChannel spool, LoadContext context)
      throws IOException {
    Map<String, FileEntry> files = new HashMap<>();
    var tar = new TarArchiveInputStream(in, StandardCharsets.UTF_8.name());
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      String name = FileLister.normalizePath(entry.getName());
      long offset = spool.position();
      SizeLimits.checkLimit(
          archiveName, files.size() + 1.0, SizeLimits.MAX_IMAGES, "files or more");
      SizeLimits.checkLimit(
          archiveName, (double) offset + entry.getRealSize(), MAX_TAR_BYTES, "bytes or more");
      FileEntry target =
          entry.isLink() ? files.get(FileLister.normalizePath(entry.getLinkName())) : null;
      if (target != null) {
        files.put(name, new FileEntry(name, target.size(), Optional.empty(), target.opener()));
      } else if (entry.isSymbolicLink()) {
        context.addSkippedFile(name, "it is a symbolic link");
      } else if (entry.isFile()) {
        long size = tar.transferTo(Channels.newOutputStream(spool));
        files.put(
            name,
            new FileEntry(
                name,
                size,
                Optional.empty(),
                () -> new BoundedSeekableByteChannelInputStream(offset, size, spool)));
      }
    }
    return FileLister.filterAndSort(files.values().stream());
  }

  /** A name from Windows is in code page 437, unless a flag or a field gives it in Unicode. */
  private static String decodeName(ZipArchiveEntry entry) {
    boolean isCodePage =
        entry.getNameSource() == ZipArchiveEntry.NameSource.NAME
            && entry.getPlatform() == ZipArchiveEntry.PLATFORM_FAT;
    return FileLister.normalizePath(
        isCodePage ? new String(entry.getRawName(), Charset.forName("IBM437")) : entry.getName());
  }

  private static InputStream openVerified(ZipFile zip, ZipArchiveEntry entry) throws IOException {
    return ChecksumInputStream.builder()
        .setInputStream(zip.getInputStream(entry))
        .setChecksum(new CRC32())
        .setExpectedChecksumValue(entry.getCrc())
        .setCountThreshold(entry.getSize())
        .get();
  }
}
