package org.kernelscope.model;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Map;
import org.kernelscope.numeric.ImageStack;

/** An exported model in ONNX Runtime, with every graph optimisation. */
public final class OnnxSession implements AutoCloseable {
  private final OrtSession session;

  public OnnxSession(Path file, int threadCount) throws OrtException {
    OrtEnvironment environment = OrtEnvironment.getEnvironment();
    environment.setTelemetry(false);
    try (var options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(threadCount);
      options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.ALL_OPT);
      session = environment.createSession(file.toString(), options);
    }
  }

  /** Copies images to a native tensor of (count, channels, height, width). */
  public static OnnxTensor toTensor(ImageStack images) throws OrtException {
    int area = (int) images.extent().area();
    FloatBuffer values =
        ByteBuffer.allocateDirect(Float.BYTES * images.count() * area * images.channels())
            .order(ByteOrder.nativeOrder())
            .asFloatBuffer();
    for (int image = 0; image < images.count(); image++) {
      float[] pixels = images.copyImage(image);
      for (int i = 0; i < pixels.length; i++) {
        values.put(pixels[i % area * images.channels() + i / area]);
      }
    }
    return OnnxTensor.createTensor(
        OrtEnvironment.getEnvironment(),
        values.flip(),
        new long[] {images.count(), images.channels(), images.height(), images.width()});
  }

  public float[][] computeScores(OnnxTensor images) throws OrtException {
    try (OrtSession.Result result = session.run(Map.of("images", images))) {
      return (float[][]) result.get(0).getValue();
    }
  }

  public Map<String, String> getMetadata() throws OrtException {
    return session.getMetadata().getCustomMetadata();
  }

  @Override
  public void close() throws OrtException {
    session.close();
  }
}
