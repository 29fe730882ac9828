package org.kernelscope.experiment.evaluation;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.model.kernels.NamedBank;

/**
 * The features of one row of a comparison.
 *
 * @param type {@link FeatureType#LEARNED} for an imported bank, which has the same read-out
 * @param bankName the name of the imported bank, if the row has one
 */
public record FeatureSet(FeatureType type, Optional<String> bankName) implements HasDisplayName {
  public static FeatureSet of(FeatureType type) {
    return new FeatureSet(type, Optional.empty());
  }

  /** Returns the rows in table order: the feature types, and then the banks. */
  public static List<FeatureSet> listAll(List<FeatureType> types, List<NamedBank> banks) {
    return Stream.concat(
            types.stream().map(FeatureSet::of),
            banks.stream()
                .map(bank -> new FeatureSet(FeatureType.LEARNED, Optional.of(bank.name()))))
        .toList();
  }

  /** True for the row with which every other is compared. */
  public boolean isLearned() {
    return type == FeatureType.LEARNED && bankName.isEmpty();
  }

  /** The name in files and on the command line. */
  public String key() {
    return bankName.orElse(type.key());
  }

  @Override
  public String getDisplayName() {
    return bankName.orElse(type.getDisplayName());
  }
}
