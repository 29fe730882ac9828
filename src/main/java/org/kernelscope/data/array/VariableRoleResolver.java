package org.kernelscope.data.array;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.data.csv.LabelNormalizer;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.ParsedName;

/** Gives every variable one role: from the options, or else its name, or else its shape. */
final class VariableRoleResolver {
  private static final Pattern CLASS_LIST =
      Pattern.compile(
          "(?i)(.*[\\W_])?classes([\\W_].*)?|(class|label|target)[\\W_]?names(\\.\\w+)?");
  private static final Pattern INDEX_ARRAY =
      Pattern.compile("(?i).*(idx|ids|ind|index|indices|mask).*");
  private static final Set<String> MASK_WORDS =
      Set.of("mask", "masks", "seg", "segmentation", "segmentations", "gt");

  private final String source;
  private final LoadContext context;
  private final List<Candidate> candidates = new ArrayList<>();

  private VariableRoleResolver(String source, List<Variable> variables, LoadContext context) {
    this.source = source;
    this.context = context;
    // A request for y_train also applies to y_test.
    Map<String, Role> requests = new HashMap<>();
    context
        .getRequestedRoles()
        .apply((name, role) -> {
          List<String> names = variables.stream().map(Variable::name).toList();
          Optional<String> match =
              names.contains(name)
                  ? Optional.of(name)
                  : names.stream().filter(name::equalsIgnoreCase).findFirst();
          match.ifPresent(found ->
              names.stream()
                  .filter(other -> other.equals(found) || isCounterpart(other, found))
                  .forEach(other -> requests.put(other, role)));
          return match.isPresent();
        });
    for (Variable variable : variables) {
      ParsedName name = ParsedName.of(variable.name());
      Optional<Role> role =
          Optional.ofNullable(requests.get(variable.name()))
              .or(() -> findStatedRole(variable, name));
      candidates.add(
          new Candidate(
              variable,
              name,
              role,
              requests.containsKey(variable.name()),
              MetadataColumnReader.readEntries(variable)));
    }
  }

  /** Returns one image variable, or one per partition if there are training and test variables. */
  static List<ImageVariable> assignRoles(
      String source, List<Variable> variables, LoadContext context) {
    var resolver = new VariableRoleResolver(source, variables, context);
    List<Candidate> images = resolver.findImageVariables();
    if (variables.size() > 1) {
      variables.forEach(variable -> context.recordRole(variable.name(), Role.IGNORED));
      images.forEach(candidate -> context.recordRole(candidate.name(), Role.VALUE));
    }
    return images.stream()
        .map(candidate -> resolver.describeImages(candidate, images.size() == 1))
        .toList();
  }

  /** Returns the one list in a file of labels or of groups. */
  static Variable.StringArray findList(
      String file, List<Variable> variables, Role role, LoadContext context) {
    var resolver = new VariableRoleResolver(file, variables, context);
    List<Candidate> found =
        filterOrKeepAll(
            resolver.filter(candidate -> candidate.entries().isPresent()),
            candidate -> candidate.hasRole(role));
    found = filterOrKeepAll(found, candidate -> !candidate.hasRole(Role.IDENTIFIER));
    if (found.size() != 1) {
      throw createError(
          "%s must hold one list, or one named “%ss”%s.", file, role, resolver.describeVariables());
    }
    return new Variable.StringArray(file, resolver.withClassNames(found.getFirst()).values());
  }

  private static boolean isCounterpart(String name, String other) {
    ParsedName first = ParsedName.of(name);
    ParsedName second = ParsedName.of(other);
    return first.partition() != second.partition()
        && first.role().equals(second.role())
        && first.otherWords().equals(second.otherWords());
  }

  private Optional<Role> findStatedRole(Variable variable, ParsedName name) {
    boolean isList =
        variable instanceof Variable.StringArray
            || (variable instanceof NdArray array && array.getNonSingletonAxes().size() < 2);
    if (CLASS_LIST.matcher(variable.name()).matches()) {
      return Optional.empty();
    }
    if (context.isLegacy()) {
      return name.role();
    }
    if (isList) {
      return name.isSubject()
          ? Optional.of(Role.GROUP)
          : name.otherWords().equals(List.of("is")) ? Optional.of(Role.SPLIT) : name.role();
    }
    return Collections.disjoint(name.otherWords(), MASK_WORDS)
        ? name.role()
        : Optional.of(Role.IGNORED);
  }

  private List<Candidate> findImageVariables() {
    Optional<String> requested = context.get(DataParameters.IMAGES);
    if (requested.isPresent()) {
      return List.of(getByName(requested.get()));
    }
    List<Candidate> found =
        filter(candidate ->
            candidate.couldBeImages()
                && (!candidate.isRequested() || candidate.hasRole(Role.VALUE)));
    found = filterOrKeepAll(found, Candidate::isRequested);
    found = filterOrKeepAll(found, candidate -> candidate.entries().isEmpty());
    found = filterOrKeepAll(found, candidate -> !candidate.hasRole(Role.IGNORED));
    found = filterOrKeepAll(found, candidate -> candidate.hasRole(Role.VALUE));
    boolean isNamed = found.stream().anyMatch(candidate -> candidate.hasRole(Role.VALUE));
    for (Candidate candidate : candidates) {
      boolean isNeeded =
          candidate.hasRole(Role.VALUE)
              && (!isNamed || candidate.partition() != DataPartition.UNSTATED);
      if (candidate.variable() instanceof Variable.Unreadable unreadable
          && (isNeeded || found.isEmpty())) {
        throw unreadable.toException();
      }
    }
    if (found.isEmpty()) {
      throw createError("%s holds no array of images or signals%s.", source, describeVariables());
    }
    if (found.stream()
            .map(candidate ->
                candidate.partition() == DataPartition.UNSTATED
                    ? DataPartition.TRAINING
                    : candidate.partition())
            .distinct()
            .count()
        < found.size()) {
      throw createQuestion(DataParameters.IMAGES, found);
    }
    return found.stream().sorted(Comparator.comparing(Candidate::partition)).toList();
  }

  private ImageVariable describeImages(Candidate images, boolean isOnlyPartition) {
    List<Candidate> others =
        filter(other ->
            !other.name().equals(images.name())
                && (other.partition() == images.partition()
                    || (isOnlyPartition
                        && (other.partition() == DataPartition.UNSTATED
                            || (other.hasRole(Role.SPLIT)
                                && !other.parsedName().otherWords().isEmpty())))));
    Map<Role, Candidate> selected = new EnumMap<>(Role.class);
    for (Role role : List.of(Role.LABEL, Role.GROUP, Role.SPLIT, Role.IDENTIFIER)) {
      Stream<Candidate> stated =
          others.stream()
              .filter(other ->
                  other.hasRole(role)
                      && other.couldDescribe(images)
                      && !selected.containsValue(other)
                      && (role != Role.IDENTIFIER
                          || other.variable() instanceof Variable.StringArray));
      Optional<Candidate> found =
          context.getRequestedRoles().isAutomatic(role)
              ? (role == Role.LABEL ? findLabels(images, others) : stated.findFirst())
              : others.stream()
                  .filter(other -> other.isRequested() && other.hasRole(role))
                  .findFirst();
      found.ifPresent(candidate -> selected.put(role, candidate));
    }
    Map<Role, Variable.StringArray> columns = new EnumMap<>(Role.class);
    selected.forEach((role, candidate) -> {
      context.recordRole(candidate.name(), role);
      columns.put(role, role == Role.LABEL ? withClassNames(candidate) : toStringArray(candidate));
    });
    Variable.StringArray labels = columns.get(Role.LABEL);
    if (labels != null
        && isOnlyPartition
        && images.partition() == DataPartition.UNSTATED
        && !context.isLegacy()) {
      List<Variable> indices =
          filter(other ->
                  other.partition() != DataPartition.UNSTATED
                      && !other.isRequested()
                      && INDEX_ARRAY.matcher(other.name()).matches())
              .stream()
              .map(Candidate::variable)
              .toList();
      IndexArrays.read(source, indices, labels.values().size())
          .ifPresent(partitions -> {
            indices.forEach(variable -> context.recordRole(variable.name(), Role.SPLIT));
            columns.putIfAbsent(
                Role.SPLIT,
                new Variable.StringArray(
                    "the index arrays", partitions.stream().map(Enum::name).toList()));
          });
    }
    return new ImageVariable(images.variable(), images.partition(), columns);
  }

  /** Takes a variable named as labels, or else any list of classes, or else the subjects. */
  private Optional<Candidate> findLabels(Candidate images, List<Candidate> others) {
    List<Candidate> found =
        others.stream()
            .filter(other ->
                other.hasRole(Role.LABEL)
                    && (other.entries().isPresent()
                        || other.variable() instanceof Variable.Unreadable
                        || (other.variable() instanceof NdArray array
                            && array.getNonSingletonAxes().size() == 2)))
            .toList();
    found = filterOrKeepAll(found, other -> other.couldDescribe(images));
    found =
        filterOrKeepAll(
            found,
            other -> other.parsedName().otherWords().equals(images.parsedName().otherWords()));
    if (found.isEmpty()) {
      found =
          others.stream()
              .filter(other ->
                  !other.isRequested()
                      && other.couldDescribe(images)
                      && other
                          .parsedName()
                          .role()
                          .filter(role -> role != Role.VALUE && role != Role.LABEL)
                          .isEmpty()
                      && !other.hasRole(Role.SPLIT)
                      && other.entries().filter(LabelNormalizer::looksLikeClasses).isPresent())
              .toList();
      found = filterOrKeepAll(found, other -> !other.hasRole(Role.GROUP));
    }
    if (found.stream().map(Candidate::entries).distinct().count() > 1) {
      throw createQuestion(DataParameters.LABELS, found);
    }
    return found.stream().findFirst();
  }

  /** Replaces indices by names, if the file has a list of class names that covers them. */
  private Variable.StringArray withClassNames(Candidate labels) {
    Variable.StringArray indices = toStringArray(labels);
    for (Candidate candidate : filter(other -> CLASS_LIST.matcher(other.name()).matches())) {
      if (candidate.variable() instanceof Variable.StringArray names
          && labels.variable() instanceof NdArray array) {
        for (int base : array.fromMatlab() ? List.of(1, 0) : List.of(0, 1)) {
          Map<String, String> namesByIndex = new HashMap<>();
          names
              .values()
              .forEach(name -> namesByIndex.put(String.valueOf(namesByIndex.size() + base), name));
          if (namesByIndex.keySet().containsAll(indices.values())) {
            context.setClassOrder(names.values());
            context.forgetRole(names.name());
            return new Variable.StringArray(
                indices.name(),
                indices.values().stream().map(i -> namesByIndex.getOrDefault(i, i)).toList());
          }
        }
      }
    }
    return indices;
  }

  private static Variable.StringArray toStringArray(Candidate candidate) {
    if (candidate.variable() instanceof Variable.Unreadable unreadable) {
      throw unreadable.toException();
    }
    return new Variable.StringArray(
        candidate.name(),
        candidate
            .entries()
            .orElseThrow(() ->
                createError(
                    "%s is neither a list nor a one-hot matrix: name another variable with --labels, or use --labels none.",
                    candidate.variable().describe())));
  }

  private Candidate getByName(String name) {
    return filterOrKeepAll(
            filter(other -> other.name().equalsIgnoreCase(name)),
            other -> other.name().equals(name))
        .stream()
        .findFirst()
        .orElseThrow(
            () -> createError("%s has no variable “%s”%s.", source, name, describeVariables()));
  }

  private String describeVariables() {
    var descriptions =
        candidates.stream().limit(20).map(candidate -> candidate.variable().describe());
    return candidates.isEmpty() ? "" : "; it has " + String.join(", ", descriptions.toList());
  }

  private RuntimeException createQuestion(
      Parameter<Optional<String>> option, List<Candidate> found) {
    return context.createQuestion(
        "Several arrays in " + source + " could be the " + option.key(),
        option,
        found.stream().map(Candidate::name).toList(),
        name -> getByName(name).variable().describe());
  }

  private List<Candidate> filter(Predicate<Candidate> test) {
    return candidates.stream().filter(test).toList();
  }

  /** Returns the candidates that match, or all of them if none does. */
  private static List<Candidate> filterOrKeepAll(List<Candidate> all, Predicate<Candidate> test) {
    List<Candidate> matches = all.stream().filter(test).toList();
    return matches.isEmpty() ? all : matches;
  }
}
