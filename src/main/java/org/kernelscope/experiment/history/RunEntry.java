package org.kernelscope.experiment.history;

/** One entry of a {@link RunHistory}. Its {@code id} is never reused. */
public record RunEntry<O extends RunResult<O>>(int id, String name, boolean pinned, O result) {
  /** Returns the id and name, as in "#3 β 0.8". */
  public String formatTitle() {
    return "#" + id + " " + name;
  }

  public RunEntry<O> withName(String newName) {
    return new RunEntry<>(id, newName, pinned, result);
  }

  public RunEntry<O> withPinned(boolean newPinned) {
    return new RunEntry<>(id, name, newPinned, result);
  }

  public RunEntry<O> withResult(O newResult) {
    return new RunEntry<>(id, name, pinned, newResult);
  }
}
