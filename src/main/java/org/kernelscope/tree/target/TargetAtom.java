package org.kernelscope.tree.target;

import static java.lang.Math.PI;
import static java.lang.Math.cos;

import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.CenteredGrid;

/** Single atoms for a chain of kernels to build: four images and two signals. */
public enum TargetAtom {
  CURVELET,
  GABOR,
  COSINE,
  SINC,
  MDCT,
  CHIRP;

  public boolean isSignal() {
    return this == MDCT || this == CHIRP;
  }

  /** On a square of this side, or a line of this length. */
  public CenteredGrid createAtom(int size) {
    Size2D grid = new Size2D(isSignal() ? 1 : size, size);
    return switch (this) {
      case CURVELET ->
          new Curvelets(List.of(16, 32, 32)).createAtoms(size).skip(3).findFirst().orElseThrow();
      case GABOR -> CenteredGrid.of(grid, TargetAtom::gabor);
      case COSINE ->
          CenteredGrid.of(
              grid, (r, c) -> box(r, 32) * box(c, 32) * cos(2 * PI * (5 * c + 2 * r) / 64));
      case SINC -> CenteredGrid.of(grid, (r, c) -> sinc(r) * sinc(c));
      case MDCT -> CenteredGrid.of(grid, (_, t) -> taper(t) * cos(10.5 * PI * (t + 96.5) / 64));
      case CHIRP ->
          CenteredGrid.of(
              grid, (_, t) -> taper(t) * taper(t) * cos(2 * PI * t * (0.1 + 0.0005 * t)));
    };
  }

  private static double gabor(int row, int column) {
    double u = column * cos(PI / 6) + row * Math.sin(PI / 6);
    double v = row * cos(PI / 6) - column * Math.sin(PI / 6);
    return Math.exp(-u * u / 50 - v * v / 200) * cos(2 * PI * u / 8);
  }

  private static double box(int t, int halfWidth) {
    return t >= -halfWidth && t < halfWidth ? 1 : 0;
  }

  private static double sinc(int t) {
    return t == 0 ? 1 : box(t, 32) * Math.sin(PI * t / 4) / (PI * t / 4);
  }

  private static double taper(int t) {
    return box(t, 64) * cos(PI * (t + 0.5) / 128);
  }
}
