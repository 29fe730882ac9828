package org.kernelscope.data.source;

/** What is known about an image. The label and the group are empty where there is none. */
public record Annotation(String label, String group, DataPartition partition) {
  public static final Annotation EMPTY = new Annotation("", "", DataPartition.UNSTATED);

  /** Returns this annotation with its empty fields taken from {@code defaults}. */
  public Annotation withDefaults(Annotation defaults) {
    return new Annotation(
        label.isEmpty() ? defaults.label : label,
        group.isEmpty() ? defaults.group : group,
        partition == DataPartition.UNSTATED ? defaults.partition : partition);
  }

  public Annotation withDefaultGroup(String defaultGroup) {
    return group.isEmpty() ? new Annotation(label, defaultGroup, partition) : this;
  }
}
