package org.kernelscope.workspace.format;

import java.util.HashMap;
import java.util.Map;

/** The user's saved state: an immutable value for each {@link WorkspaceSection}. */
public final class Workspace {
  public static final Workspace EMPTY = new Workspace(Map.of());

  private final Map<String, Object> values;

  private Workspace(Map<String, Object> values) {
    this.values = values;
  }

  @SuppressWarnings("unchecked") // Only with() adds entries, and it pairs each key with its type.
  public <T> T get(WorkspaceSection<T, ?> section) {
    return (T) values.getOrDefault(section.getKey(), section.getEmptyValue());
  }

  public <T> Workspace with(WorkspaceSection<T, ?> section, T value) {
    Map<String, Object> changed = new HashMap<>(values);
    changed.put(section.getKey(), value);
    changed.remove(section.getKey(), section.getEmptyValue());
    return new Workspace(Map.copyOf(changed));
  }

  public boolean has(WorkspaceSection<?, ?> section) {
    return values.containsKey(section.getKey());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Workspace workspace && values.equals(workspace.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }
}
