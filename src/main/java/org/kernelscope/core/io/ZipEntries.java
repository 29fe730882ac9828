package org.kernelscope.core.io;

import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Zip entries with a fixed date, so that the same content always gives the same bytes. */
public final class ZipEntries {
  private ZipEntries() {}

  /** Starts an entry, and returns the stream for its content. */
  public static OutputStream start(ZipOutputStream zip, String name) throws IOException {
    var entry = new ZipEntry(name);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
    return zip;
  }
}
