package org.kernelscope.model.kernels.tensor;

import java.nio.file.Path;
import java.util.Optional;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.Json;

/** A file is pickled. The message ends with a line of Python that converts it to .npz. */
public final class PickledFileException extends InvalidInputException {
  private static final long serialVersionUID = 1;
  private static final String ARRAYS = "**(d if isinstance(d, dict) else {\"bank\": d})";

  private final String conversion;

  private PickledFileException(String summary, String conversion) {
    super(summary + " " + conversion);
    this.conversion = conversion;
  }

  /** {@return the line of Python} */
  public String getConversion() {
    return conversion;
  }

  static PickledFileException ofCheckpoint(Path file) {
    return createError(
        file,
        "is a pickled PyTorch file",
        "import numpy, torch; d = torch.load(%s, \"cpu\"); d = {\"weight\": d} if torch.is_tensor(d) else d.get(\"state_dict\", d)"
            .formatted(quoteString(file)),
        "**{k: v.detach().float().numpy() for k, v in d.items()}");
  }

  static PickledFileException ofPickle(Path file) {
    return createError(
        file,
        "is a Python pickle",
        "import numpy, pickle; d = pickle.load(open(%s, \"rb\"))".formatted(quoteString(file)),
        ARRAYS);
  }

  /** {@code member} names the array in a .npz file. */
  static PickledFileException ofObjectArray(Path file, Optional<String> member) {
    return createError(
        file,
        "holds pickled objects",
        "import numpy; d = numpy.load(%s, allow_pickle=True)%s.tolist()"
            .formatted(
                quoteString(file), member.map(name -> "[" + quoteString(name) + "]").orElse("")),
        ARRAYS);
  }

  private static PickledFileException createError(
      Path file, String description, String loadStatements, String saveArguments) {
    return new PickledFileException(
        file
            + " "
            + description
            + ", and loading a pickle can run code. If you trust the file, convert it in Python:",
        "%s; numpy.savez(%s, %s)"
            .formatted(loadStatements, quoteString(file + ".npz"), saveArguments));
  }

  /** A JSON string is also a Python string literal. */
  private static String quoteString(Object text) {
    return Json.MAPPER.writeValueAsString(text.toString());
  }
}
