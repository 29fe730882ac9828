package org.kernelscope.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.transform.TransformFixtures;

/** The tiled loops against the stored matrix S, on shapes that leave every kind of remainder. */
class ForwardPassTest {
  private static final double BETA = 0.3;

  record Case(ImageStack images, Size2D kernel, Padding padding, int kernelCount) {
    ImageStatistics computeStatistics() {
      return ImageStatistics.of(images, TransformFixtures.WORKERS, CancellationToken.NEVER);
    }

    PatchMatrix createPatchMatrix() {
      return new PatchMatrix(
          images, Region.covering(images.extent()), computeStatistics(), kernel, padding);
    }

    DMatrixRMaj createExplicitMatrix() {
      return new DMatrixRMaj(
          ImageStackFixtures.createPatchRows(
              images, computeStatistics().standardDeviation(), kernel, padding));
    }

    DMatrixRMaj createBank() {
      int tapCount = (int) kernel.area() * images.channels();
      return DMatrixRMaj.wrap(
          kernelCount,
          tapCount,
          new Random(tapCount).doubles((long) kernelCount * tapCount, -0.5, 0.5).toArray());
    }
  }

  @Provide
  Arbitrary<Case> cases() {
    return Arbitraries.longs()
        .map(Random::new)
        .map(random -> {
          var extent =
              new Size2D(random.nextInt(4) == 0 ? 1 : random.nextInt(2, 30), random.nextInt(3, 50));
          var kernel =
              new Size2D(
                  1 + random.nextInt(Math.min(6, extent.height())),
                  1 + random.nextInt(Math.min(7, extent.width())));
          return new Case(
              ImageStackFixtures.createSmoothNoise(
                  random.nextInt(1, 20), extent, random.nextInt(1, 4), random.nextInt(3)),
              kernel,
              List.of(Padding.values()).get(random.nextInt(3)),
              random.nextInt(1, 10));
        });
  }

  @Property(tries = 25, seed = "1")
  void passMatchesExplicitProducts(@ForAll("cases") Case testCase) {
    DMatrixRMaj s = testCase.createExplicitMatrix();
    DMatrixRMaj z = CommonOps_DDRM.multTransB(s, testCase.createBank(), null);
    DMatrixRMaj x = CommonOps_DDRM.apply(z, value -> Math.max(0, value - BETA), null);
    DMatrixRMaj residual = CommonOps_DDRM.subtract(z, x, null);
    var correlation = new DMatrixRMaj(1, 1);
    CommonOps_DDRM.multTransA(1.0 / s.numRows, x, s, correlation);

    ForwardPass pass =
        ForwardPass.compute(
            new Convolution(testCase.createPatchMatrix(), testCase.createBank().data),
            BETA,
            null,
            TransformFixtures.WORKERS,
            CancellationToken.NEVER);

    assertThat(pass.correlation()).containsExactly(correlation.data, within(1e-4));
    assertThat(pass.featureSum()).isCloseTo(CommonOps_DDRM.elementSum(x) / s.numRows, within(1e-4));
    CommonOps_DDRM.elementMult(residual, residual);
    assertThat(pass.squaredResidual())
        .isCloseTo(CommonOps_DDRM.elementSum(residual) / s.numRows, within(1e-3));
  }

  @Property(tries = 25, seed = "2")
  void gramMatrixMatchesExplicitProduct(@ForAll("cases") Case testCase) {
    DMatrixRMaj s = testCase.createExplicitMatrix();
    var expected = new DMatrixRMaj(1, 1);
    CommonOps_DDRM.multTransA(1.0 / s.numRows, s, s, expected);

    assertThat(
            PatchGramMatrix.of(
                testCase.createPatchMatrix(),
                false,
                TransformFixtures.WORKERS,
                CancellationToken.NEVER))
        .containsExactly(expected.data, within(1e-5));
  }

  @Property(tries = 15, seed = "3")
  void regionResponsesMatchFullImage(@ForAll("cases") Case testCase) {
    DMatrixRMaj z =
        CommonOps_DDRM.multTransB(testCase.createExplicitMatrix(), testCase.createBank(), null);
    Region region = Region.centeredIn(testCase.images().extent(), new Size2D(9, 20));

    ImageStack maps =
        Convolution.computeResponses(
            testCase.images(),
            region,
            testCase.computeStatistics(),
            testCase.kernel(),
            testCase.padding(),
            testCase.createBank().data);

    for (int i = 0; i < maps.pixelCount(); i++) {
      int kernel = i % maps.count();
      int row = i / maps.count() / maps.width();
      int column = i / maps.count() % maps.width();
      int pixel = (region.top() + row) * testCase.images().width() + region.left() + column;
      assertThat((double) maps.get(kernel, row, column, 0))
          .isCloseTo(z.get(pixel, kernel), within(1e-4));
    }
  }
}
