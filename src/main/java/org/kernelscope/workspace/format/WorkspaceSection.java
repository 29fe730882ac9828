package org.kernelscope.workspace.format;

import org.kernelscope.core.io.Json;
import org.kernelscope.core.parameters.Settings;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One section of a workspace, and its JSON encoding. A released section may gain optional fields,
 * but must still read everything that it once wrote.
 *
 * @param <T> the immutable value
 * @param <J> its JSON representation, usually a record
 */
public abstract class WorkspaceSection<T, J> {
  private final String key;
  private final T emptyValue;
  private final TypeReference<J> dtoType;

  /**
   * Declares a section.
   *
   * @param key its key in workspace.json
   * @param emptyValue the value of a workspace that lacks it
   */
  protected WorkspaceSection(String key, T emptyValue, TypeReference<J> dtoType) {
    this.key = key;
    this.emptyValue = emptyValue;
    this.dtoType = dtoType;
  }

  public String getKey() {
    return key;
  }

  T getEmptyValue() {
    return emptyValue;
  }

  public abstract J write(T value, ArchiveWriteContext context);

  /** Decodes the section. May throw any runtime exception if the file is damaged. */
  public abstract T read(J dto, ArchiveReadContext context);

  /** Adds the section to {@code index}. Settings are written even at their defaults. */
  public void writeTo(ObjectNode index, Workspace workspace, ArchiveWriteContext context) {
    if (workspace.has(this) || emptyValue instanceof Settings) {
      index.set(key, Json.MAPPER.valueToTree(write(workspace.get(this), context)));
    }
  }

  /** Returns {@code workspace} with the section's value, if {@code index} has it. */
  public Workspace readInto(Workspace workspace, JsonNode index, ArchiveReadContext context) {
    return index.has(key)
        ? workspace.with(this, read(Json.MAPPER.treeToValue(index.get(key), dtoType), context))
        : workspace;
  }
}
