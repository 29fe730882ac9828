package org.kernelscope.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An ordered list of steps. */
public record Lesson(String title, List<LessonStep> steps) {
  /** Holder for lazy initialisation. */
  private static final class Bundled {
    static final List<Lesson> ALL =
        Stream.of(
                "convolution",
                "alternation",
                "parameters",
                "accuracy",
                "atoms",
                "curvelets",
                "overlap",
                "depth")
            .map(LessonFile::readBundled)
            .toList();
  }

  public Lesson {
    steps = List.copyOf(steps);
  }

  /** Returns the bundled lessons in teaching order. */
  public static List<Lesson> listBundled() {
    return Bundled.ALL;
  }

  /** Returns a copy whose steps {@code editor} has modified. */
  public Lesson withEditedSteps(Consumer<List<LessonStep>> editor) {
    List<LessonStep> changed = new ArrayList<>(steps);
    editor.accept(changed);
    return new Lesson(title, changed);
  }
}
