package org.kernelscope.stress;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.kernelscope.core.io.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Corrupts files at random, from flipped bits to well-formed JSON with one wrong value. */
final class FileMutator {
  private static final List<String> NUMBERS =
      List.of("-1", "0", "1", "2", "7", "300", "4096", "2147483647", "1e300", "0.5");
  private static final List<String> NON_NUMERIC_VALUES =
      List.of("null", "[]", "{}", "\"\"", "\"x\\u0000\"", "true", "[null]");
  private static final double[] EXTREMES = {
    0, -1, 1e9, -1e9, 1e300, 1e-300, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };
  private static final int HEADER_LENGTH = 128;

  private final Random random;
  private String lastMutation = "";

  FileMutator(Random random) {
    this.random = random;
  }

  /** Returns a description of the last mutation. */
  String getLastMutation() {
    return lastMutation;
  }

  byte[] mutateBytes(byte[] original) {
    byte[] bytes = original.clone();
    int offset =
        random.nextInt(
            random.nextBoolean() ? Math.min(2 * HEADER_LENGTH, bytes.length) : bytes.length);
    lastMutation = "byte " + offset;
    switch (random.nextInt(6)) {
      case 0 -> bytes = Arrays.copyOf(bytes, offset);
      case 1 ->
          Arrays.fill(
              bytes,
              offset,
              Math.min(bytes.length, offset + 4),
              (byte) (random.nextBoolean() ? 0x7f : 0xff));
      case 2 -> bytes[offset] = (byte) ('0' + random.nextInt(10));
      case 3 -> bytes[offset] = 0;
      default -> bytes[offset] ^= (byte) (1 << random.nextInt(Byte.SIZE));
    }
    return bytes;
  }

  byte[] mutateJson(byte[] json) {
    JsonNode root = Json.MAPPER.readTree(json);
    JsonNode parent = root;
    var path = new StringBuilder();
    while (true) {
      int index = random.nextInt(parent.size());
      String key = parent.isObject() ? List.copyOf(parent.propertyNames()).get(index) : "";
      JsonNode child = parent.isObject() ? parent.get(key) : parent.get(index);
      path.append('/').append(parent.isObject() ? key : index);
      if (child.isEmpty() || random.nextInt(8) == 0) {
        Optional<JsonNode> replacement =
            random.nextInt(6) == 0 ? Optional.empty() : Optional.of(createReplacement(child));
        lastMutation = path + " = " + replacement;
        if (parent instanceof ObjectNode object) {
          replacement.ifPresentOrElse(value -> object.set(key, value), () -> object.remove(key));
        } else if (parent instanceof ArrayNode array) {
          replacement.ifPresentOrElse(value -> array.set(index, value), () -> array.remove(index));
        }
        return Json.MAPPER.writeValueAsBytes(root);
      }
      parent = child;
    }
  }

  /** Damages one entry, and gives it a valid checksum. */
  byte[] mutateZip(byte[] zip) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    try (var in = new ZipInputStream(new ByteArrayInputStream(zip))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        entries.put(entry.getName(), in.readAllBytes());
      }
    }
    List<String> names = List.copyOf(entries.keySet());
    String name = random.nextBoolean() ? names.getFirst() : pickRandom(names);
    entries.computeIfPresent(
        name, (_, bytes) -> name.endsWith(".json") ? mutateJson(bytes) : mutateArray(bytes));
    lastMutation = name + " " + lastMutation;
    var out = new ByteArrayOutputStream();
    try (var zipOutput = new ZipOutputStream(out)) {
      for (var entry : entries.entrySet()) {
        zipOutput.putNextEntry(new ZipEntry(entry.getKey()));
        zipOutput.write(entry.getValue());
      }
    }
    return out.toByteArray();
  }

  private byte[] mutateArray(byte[] npy) {
    int valueCount = (npy.length - HEADER_LENGTH) / Double.BYTES;
    if (valueCount < 1 || random.nextInt(4) == 0) {
      return mutateBytes(npy);
    }
    double value = EXTREMES[random.nextInt(EXTREMES.length)];
    int targetIndex = random.nextInt(4) == 0 ? -1 : random.nextInt(valueCount);
    lastMutation = "value " + targetIndex + " = " + value;
    var buffer = ByteBuffer.wrap(npy.clone()).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < valueCount; i++) {
      if (targetIndex < 0 || i == targetIndex) {
        buffer.putDouble(npy.length - (i + 1) * Double.BYTES, value);
      }
    }
    return buffer.array();
  }

  private JsonNode createReplacement(JsonNode node) {
    String number = node.isString() ? '"' + pickRandom(NUMBERS) + '"' : pickRandom(NUMBERS);
    return Json.MAPPER.readTree(
        node.isContainer() || random.nextInt(4) == 0 ? pickRandom(NON_NUMERIC_VALUES) : number);
  }

  private <T> T pickRandom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
