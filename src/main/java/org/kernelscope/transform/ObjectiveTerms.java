package org.kernelscope.transform;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The objective's terms, per pixel. The first four are the paper's. */
public record ObjectiveTerms(
    double fit,
    double sparsity,
    double weightDecay,
    double diversity,
    double locality,
    double overlap) {
  /** One of the terms. */
  public enum Term {
    FIT("data fidelity"),
    SPARSITY("sparsity"),
    WEIGHT_DECAY("weight decay"),
    DIVERSITY("diversity"),
    LOCALITY("locality"),
    OVERLAP("overlap");

    private final String title;

    Term(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }

    public boolean isFromPaper() {
      return this != LOCALITY && this != OVERLAP;
    }
  }

  public double total() {
    return fit + sparsity + weightDecay + diversity + locality + overlap;
  }

  public ObjectiveTerms withoutDiversity() {
    return new ObjectiveTerms(fit, sparsity, weightDecay, 0, locality, overlap);
  }

  public double get(Term term) {
    return switch (term) {
      case FIT -> fit;
      case SPARSITY -> sparsity;
      case WEIGHT_DECAY -> weightDecay;
      case DIVERSITY -> diversity;
      case LOCALITY -> locality;
      case OVERLAP -> overlap;
    };
  }

  /** Every term's value, by its column name in cost.csv. */
  public Map<String, Double> toMap() {
    Map<String, Double> values = new LinkedHashMap<>();
    for (Term term : Term.values()) {
      values.put(term.name().toLowerCase(Locale.ROOT), get(term));
    }
    return values;
  }

  /** The paper's terms, and those of the others that are not zero. */
  public List<Term> listTermsInUse() {
    return Arrays.stream(Term.values())
        .filter(term -> term.isFromPaper() || get(term) != 0)
        .toList();
  }
}
