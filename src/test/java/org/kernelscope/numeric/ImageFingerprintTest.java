package org.kernelscope.numeric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageFingerprintTest {
  @ParameterizedTest
  @CsvSource({"0.00392156862745098, 0", "257, 0", "0.00784313725490196, -1"})
  void isInvariantToGainAndOffsetAndDistinguishesImages(float gain, float offset) {
    var random = new Random(1);
    Set<Long> fingerprints = new HashSet<>();
    for (int range = 2; range <= 256; range++) {
      float[] image = new float[784];
      float[] rescaled = new float[image.length];
      for (int i = 0; i < image.length; i++) {
        image[i] = random.nextInt(range);
        rescaled[i] = image[i] * gain + offset;
      }
      assertThat(ImageFingerprint.of(rescaled)).isEqualTo(ImageFingerprint.of(image));
      fingerprints.add(ImageFingerprint.of(image));
    }
    assertThat(fingerprints).hasSize(255);
  }
}
