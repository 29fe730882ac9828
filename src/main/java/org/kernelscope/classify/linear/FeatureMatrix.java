package org.kernelscope.classify.linear;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.MemoryGuard;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.matrix.BlockedCholesky;
import org.kernelscope.numeric.matrix.FloatMatrix;

/**
 * Training samples as feature vectors X, whose classifiers take unscaled feature vectors. Few
 * samples are solved in the dual form, from XXᵀ. Many are solved in the primal form, from XᵀX, in
 * time and memory linear in their count.
 */
public final class FeatureMatrix implements DesignMatrix {
  /** Up to this many samples the Gram matrix is cheap, however few the features. */
  private static final int SMALL_SAMPLE_COUNT = 3000;

  /**
   * Within these limits an SVM is several times faster from the Gram matrix, which then takes at
   * most 2.5 GB. They are constants so that every machine selects the same solver.
   */
  private static final int MAX_DUAL_SVM_SAMPLES = 25_000;

  private static final int MAX_DUAL_SVM_SAMPLES_PER_FEATURE = 8;

  private final FloatMatrix features;
  private final FeatureScaler scaler;
  private final Optional<GramMatrix> dual;
  private final ExecutionContext context;

  /** XᵀX, computed on first use. */
  private @Nullable FloatMatrix scatter;

  /** The training samples of a fold, and the inputs that their classifiers need for the others. */
  public record Fold(DesignMatrix training, FloatMatrix heldOutInputs) {}

  FeatureMatrix(
      FloatMatrix features, boolean equalizes, boolean usesDual, ExecutionContext context) {
    this.features = features;
    this.context = context;
    scaler = FeatureScaler.fitTransform(features, equalizes, !usesDual);
    dual =
        usesDual ? Optional.of(new GramMatrix(features.gram(context), context)) : Optional.empty();
  }

  /**
   * Scales {@code features} in place, and keeps them.
   *
   * @param equalizes whether to reduce the differences between the features' standard deviations
   */
  public static FeatureMatrix of(
      FloatMatrix features, boolean equalizes, ExecutionContext context) {
    return new FeatureMatrix(
        features, equalizes, usesDual(features.rowCount(), features.columnCount()), context);
  }

  /** Returns the memory, in bytes, of the features and of fitting a classifier to them. */
  public static double estimateBytes(int sampleCount, long featureCount) {
    double products =
        usesDual(sampleCount, featureCount)
            ? 3.0 * sampleCount * sampleCount
            : 3.0 * featureCount * featureCount;
    return Float.BYTES
        * (products + (double) sampleCount * (featureCount + NearestNeighborClassifier.BATCH_SIZE));
  }

  /** The fold is centred and scaled on {@code trainingRows} alone. */
  public Fold selectFold(int[] trainingRows, int[] heldOutRows) {
    return dual.map(gram ->
            new Fold(
                new GramMatrix(gram.selectProducts(trainingRows, trainingRows), context),
                gram.selectProducts(heldOutRows, trainingRows)))
        .orElseGet(() ->
            new Fold(
                of(features.select(trainingRows).copy(), false, context),
                features.select(heldOutRows)));
  }

  /** Returns the classifier of a {@link #selectFold fold}, in the form that takes features. */
  public LinearClassifier fitLinearFold(
      ClassifierType type, int[] trainingRows, int[] labels, Settings settings) {
    var fold =
        new FeatureMatrix(features.select(trainingRows).copy(), false, dual.isPresent(), context);
    return scaler.foldInto((LinearClassifier) fold.fit(type, labels, settings));
  }

  @Override
  public NearestNeighborClassifier fitNearestNeighbor(int[] labels) {
    return NearestNeighborClassifier.of(
        new NearestNeighborClassifier.TrainingRows(scaler, features), labels, context);
  }

  @Override
  public LinearClassifier fitSvm(int[] labels, double penalty) {
    return scaler.foldInto(
        dual.map(gram -> toPrimal(gram.fitSvm(labels, penalty)))
            .orElseGet(() -> fitLargeSvm(labels, (float) penalty)));
  }

  @Override
  public LinearClassifier fitRidge(int[] labels, Optional<Double> weight) {
    return scaler.foldInto(
        dual.map(gram -> toPrimal(gram.fitRidge(labels, weight)))
            .orElseGet(() -> fitLargeRidge(labels, weight)));
  }

  RidgeRegression.Solution solveRidge(FloatMatrix targets, double weight) {
    BlockedCholesky factor = factorScatter(weight);
    FloatMatrix correlations = multiplyTransposed(targets);
    FloatMatrix weights = factor.solve(correlations, context);
    // XXᵀ has the eigenvalues of XᵀX, and zeros for the rest.
    int zeroCount = features.rowCount() - features.columnCount();
    return RidgeRegression.Solution.of(
        weights,
        features.rowCount(),
        weight,
        (targets.dot(targets) - correlations.dot(weights)) / weight,
        factor.logDeterminant() + zeroCount * StrictMath.log(weight));
  }

  /** Returns the Cholesky factor of XᵀX + weight · I. */
  BlockedCholesky factorScatter(double weight) {
    if (scatter == null) {
      scatter = features.transpose().gram(context);
    }
    return new BlockedCholesky(
        scatter, RidgeRegression.clampWeight(weight, features.rowCount()), context);
  }

  /** Returns XᵀY, computed as (YᵀX)ᵀ so that the large factor is read along its rows. */
  FloatMatrix multiplyTransposed(FloatMatrix right) {
    return right.transpose().times(features, context).transpose().copy();
  }

  /** Returns the scores of the training samples by a classifier of scaled features. */
  FloatMatrix computeTrainingScores(LinearClassifier classifier) {
    return classifier.computeScores(features, context).values();
  }

  private LinearClassifier fitLargeRidge(int[] labels, Optional<Double> weight) {
    int classCount = ClassScores.listClasses(labels).size();
    return IterativeRidgeSolver.isFaster(features.rowCount(), features.columnCount(), classCount)
        ? RidgeRegression.fit(
            targets -> new IterativeRidgeSolver(features, context).solve(targets, weight), labels)
        : RidgeRegression.fit(this::solveRidge, labels, weight);
  }

  private LinearClassifier fitLargeSvm(int[] labels, float penalty) {
    int sampleCount = features.rowCount();
    long perFeatureLimit = (long) MAX_DUAL_SVM_SAMPLES_PER_FEATURE * features.columnCount();
    if (sampleCount > Math.min(MAX_DUAL_SVM_SAMPLES, perFeatureLimit)) {
      return new AdmmSvmSolver(this, labels, penalty).solve(AdmmSvmSolver.MAX_ITERATIONS, context);
    }
    MemoryGuard.checkMemory(
        estimateBytes(sampleCount, features.columnCount())
            + (double) Float.BYTES * sampleCount * sampleCount,
        "The SVM on " + NumberFormats.formatCount(sampleCount, "image"),
        "Use the ridge classifier, or fewer training images.");
    return toPrimal(
        SupportVectorMachines.fitDual(features.gram(context), labels, penalty, context));
  }

  private LinearClassifier toPrimal(LinearClassifier dualClassifier) {
    return dualClassifier.withWeights(multiplyTransposed(dualClassifier.weights()));
  }

  private static boolean usesDual(int sampleCount, long featureCount) {
    return sampleCount <= Math.max(SMALL_SAMPLE_COUNT, featureCount);
  }
}
