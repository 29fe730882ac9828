package org.kernelscope.data.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kernelscope.data.options.Role;

/**
 * What the name of a variable, column or file states: {@code X_train}, {@code trainLabels} and
 * {@code t10k-images-idx3-ubyte} each give a role and a partition.
 *
 * @param otherWords the remaining words, which files that belong together share
 */
public record ParsedName(Optional<Role> role, DataPartition partition, List<String> otherWords) {
  /** The words for whatever several images may have been recorded from. */
  public static final String SUBJECT_WORDS =
      "patient|subject|subj|sub|participant|person|user|speaker|volunteer|donor|animal|mouse|case|lesion|session|recording";

  private static final Pattern SUBJECT = Pattern.compile("(" + SUBJECT_WORDS + ")s?(id|no|num)?");
  private static final Pattern WORD_BOUNDARY =
      Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern FILE_TYPE =
      Pattern.compile("idx\\d?|ubyte|gz|npy|npz|mat|h5|hdf5|csv|tsv|txt");
  private static final int MAX_COMPOUND_LENGTH = 24;
  private static final Map<String, Role> ROLES_BY_WORD = new HashMap<>();

  static {
    addWords(Role.LABEL, "gnd y label labels lbl lbls target targets class category truth");
    addWords(Role.GROUP, "group groups patient patients slide slides");
    addWords(Role.SPLIT, "split usage subset");
    addWords(
        Role.IDENTIFIER,
        "name names file files filename filenames path paths filepath id ids index unnamed");
    addWords(
        Role.VALUE,
        "fea x image images img imgs data feature features feats faces signal signals pixels");
  }

  /** If several words name a role, the role that {@link Role} declares first applies. */
  public static ParsedName of(String name) {
    List<Role> roles = new ArrayList<>();
    DataPartition partition = DataPartition.UNSTATED;
    List<String> otherWords = new ArrayList<>();
    for (String token : WORD_BOUNDARY.split(name, -1)) {
      for (String word : splitCompound(token.toLowerCase(Locale.ROOT))) {
        if (DataPartition.fromName(word) != DataPartition.UNSTATED) {
          partition = DataPartition.fromName(word);
        } else if (ROLES_BY_WORD.containsKey(word)) {
          roles.add(ROLES_BY_WORD.get(word));
        } else if (!word.isEmpty() && !FILE_TYPE.matcher(word).matches()) {
          otherWords.add(word);
        }
      }
    }
    return new ParsedName(roles.stream().min(Comparator.naturalOrder()), partition, otherWords);
  }

  public boolean hasRole(Role expected) {
    return role.equals(Optional.of(expected));
  }

  /** Returns true for a name such as "subject", "speaker_id" or "subject_train.txt". */
  public boolean isSubject() {
    return !hasRole(Role.LABEL)
        && !hasRole(Role.VALUE)
        && otherWords.stream().anyMatch(SUBJECT.asMatchPredicate());
  }

  private static void addWords(Role role, String words) {
    Stream.of(words.split(" ")).forEach(word -> ROLES_BY_WORD.put(word, role));
  }

  /** Separates a role from a partition where they are written as one word, as in "xtrain". */
  private static List<String> splitCompound(String word) {
    for (int i = 1; i < word.length() && word.length() <= MAX_COMPOUND_LENGTH; i++) {
      String head = word.substring(0, i);
      String tail = word.substring(i);
      if (isRoleAndPartition(head, tail) || isRoleAndPartition(tail, head)) {
        return List.of(head, tail);
      }
    }
    return List.of(word);
  }

  private static boolean isRoleAndPartition(String role, String partition) {
    return ROLES_BY_WORD.containsKey(role)
        && DataPartition.fromName(partition) != DataPartition.UNSTATED;
  }
}
