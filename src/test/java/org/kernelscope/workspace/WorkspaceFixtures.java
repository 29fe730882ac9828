package org.kernelscope.workspace;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.kernelscope.core.io.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Copies the files that release 1.0.0 saved, and edits the index of a workspace. */
public final class WorkspaceFixtures {
  private WorkspaceFixtures() {}

  public static Path copyFixture(String name, Path directory) throws IOException {
    Path file = directory.resolve(name);
    try (InputStream in = WorkspaceFixtures.class.getResourceAsStream(name)) {
      Files.copy(in, file);
    }
    return file;
  }

  /** Applies {@code editor} to the object at the JSON {@code pointer} in workspace.json. */
  public static void editIndex(Path workspace, String pointer, Consumer<ObjectNode> editor)
      throws IOException {
    try (var zip = FileSystems.newFileSystem(workspace)) {
      Path entry = zip.getPath("workspace.json");
      JsonNode index = Json.MAPPER.readTree(Files.readAllBytes(entry));
      editor.accept((ObjectNode) index.requiredAt(pointer));
      Files.write(entry, Json.MAPPER.writeValueAsBytes(index));
    }
  }
}
