package org.kernelscope.classify.baseline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * K-SVD (Aharon, Elad and Bruckstein, 2006; equation 2 of the paper): minimises ‖S − XD‖² with at
 * most τ non-zeros in each row of X. It encodes the signals, then replaces each atom and its
 * coefficients by the leading singular pair of the residual, without that atom, of the signals that
 * use it.
 */
public final class KSvd {
  /** Power iteration starts from the previous atom, which is already close. */
  private static final int POWER_ITERATIONS = 3;

  /** Two atoms whose absolute cosine exceeds this are duplicates. */
  private static final float MAX_COHERENCE = 0.99f;

  private final FloatMatrix atoms;
  private final FloatMatrix codes;
  private final FloatMatrix residuals;

  private KSvd(OmpDictionary dictionary, FloatMatrix signals, ExecutionContext context) {
    atoms = dictionary.atoms();
    codes = dictionary.encode(signals, context);
    residuals = signals.copy();
    residuals.addProduct(-1, codes, atoms, context);
  }

  /** The initial atoms are random signals, so the atom count is at most the signal count. */
  public static OmpDictionary fit(
      FloatMatrix signals,
      int atomCount,
      int sparsity,
      int iterationCount,
      Random random,
      ExecutionContext context) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, signals.rowCount()).boxed().toList());
    Collections.shuffle(order, random);
    FloatMatrix initialAtoms =
        signals.select(order.stream().limit(atomCount).mapToInt(i -> i).toArray()).copy();
    IntStream.range(0, initialAtoms.rowCount())
        .mapToObj(initialAtoms::row)
        .forEach(VectorOps::normalize);
    var dictionary = new OmpDictionary(initialAtoms, sparsity);
    for (int i = 0; i < iterationCount; i++) {
      var sweep = new KSvd(dictionary, signals, context);
      for (int atom = 0; atom < initialAtoms.rowCount(); atom++) {
        context.cancellation().throwIfCancelled();
        sweep.updateAtom(atom);
      }
    }
    return dictionary;
  }

  private void updateAtom(int index) {
    float[] atom = atoms.row(index);
    int[] signalIndices =
        IntStream.range(0, codes.rowCount()).filter(r -> codes.row(r)[index] != 0).toArray();
    for (int signal : signalIndices) {
      VectorOps.add(codes.row(signal)[index], atom, residuals.row(signal));
    }
    if (signalIndices.length == 0 || duplicatesEarlierAtom(index)) {
      System.arraycopy(findLargestResidual(), 0, atom, 0, atom.length);
      VectorOps.normalize(atom);
    }
    for (int step = 0; step < POWER_ITERATIONS && signalIndices.length > 0; step++) {
      float[] previous = atom.clone();
      Arrays.fill(atom, 0);
      for (int signal : signalIndices) {
        VectorOps.add(VectorOps.dot(residuals.row(signal), previous), residuals.row(signal), atom);
      }
      VectorOps.normalize(atom);
    }
    for (int signal : signalIndices) {
      VectorOps.add(-VectorOps.dot(residuals.row(signal), atom), atom, residuals.row(signal));
    }
  }

  private boolean duplicatesEarlierAtom(int index) {
    return IntStream.range(0, index)
        .anyMatch(
            other -> Math.abs(VectorOps.dot(atoms.row(other), atoms.row(index))) > MAX_COHERENCE);
  }

  private float[] findLargestResidual() {
    float[] errors = new float[residuals.rowCount()];
    for (int r = 0; r < errors.length; r++) {
      errors[r] = VectorOps.dot(residuals.row(r), residuals.row(r));
    }
    return residuals.row(VectorOps.argmax(errors));
  }
}
