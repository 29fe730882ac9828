package org.kernelscope.data.source;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.io.File;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;

/** The roles that the options assign by name. They override every detection rule. */
public final class RequestedRoles {
  private final Map<String, Role> rolesByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<Role, FileEntry> files = new EnumMap<>(Role.class);
  private final Set<Role> disabledRoles = EnumSet.noneOf(Role.class);
  private final Set<Role> statedRoles = EnumSet.noneOf(Role.class);
  private final Set<String> matchedNames = ConcurrentHashMap.newKeySet();

  /** {@code inheritedRoles} apply to the names that exist, and do not turn detection off. */
  RequestedRoles(Settings options, Map<String, Role> inheritedRoles) {
    options.get(DataParameters.ROLES).map(Role::parseAssignments).ifPresent(rolesByName::putAll);
    options.get(DataParameters.LABELS).ifPresent(text -> addOption(text, Role.LABEL));
    options.get(DataParameters.GROUPS).ifPresent(text -> addOption(text, Role.GROUP));
    statedRoles.addAll(rolesByName.values());
    inheritedRoles.forEach((name, role) -> {
      if ((!role.isExclusive() || isAutomatic(role))
          && rolesByName.putIfAbsent(name, role) == null) {
        matchedNames.add(name);
      }
    });
  }

  /** Returns the roles that {@code options} assign by name, and not by a column's position. */
  public static Map<String, Role> listNamedRoles(Settings options) {
    Map<String, Role> roles = new TreeMap<>(new RequestedRoles(options, Map.of()).rolesByName);
    options.get(DataParameters.IMAGES).ifPresent(name -> roles.put(name, Role.VALUE));
    roles.keySet().removeIf(name -> name.matches("(?i)\\d+|first|last"));
    return roles;
  }

  /** Offers each request to {@code handler}, which returns true if it knows the name. */
  public void apply(BiPredicate<String, Role> handler) {
    rolesByName.forEach((name, role) -> {
      if (handler.test(name, role)) {
        matchedNames.add(name);
      }
    });
  }

  /** Returns the role that is requested for something that exists under {@code name}. */
  public Optional<Role> findRole(String name) {
    apply((requestedName, _) -> requestedName.equalsIgnoreCase(name));
    return Optional.ofNullable(rolesByName.get(name));
  }

  /** Returns the files that the options name as the source of the labels or the groups. */
  public Map<Role, FileEntry> getFiles() {
    return files;
  }

  /** Returns true if the option for {@code role} is "none". */
  public boolean isDisabled(Role role) {
    return disabledRoles.contains(role);
  }

  /** Returns true if no option says where {@code role} comes from. */
  public boolean isAutomatic(Role role) {
    return !isDisabled(role) && !files.containsKey(role) && !statedRoles.contains(role);
  }

  /** Throws if a requested name matched nothing in {@code source}. */
  public void requireAllMatched(String source) {
    for (String name : rolesByName.keySet()) {
      if (!matchedNames.contains(name)) {
        throw createError(
            "“%s” is neither a file nor a column or variable of %s. For a directory, use folders, subfolders or prefix.",
            name, source);
      }
    }
  }

  private void addOption(String text, Role role) {
    if (DataParameters.NONE.equalsIgnoreCase(text)) {
      disabledRoles.add(role);
    } else if (new File(text).isFile()) {
      files.put(role, FileEntry.of(Path.of(text)));
    } else {
      rolesByName.put(text, role);
    }
  }
}
