package org.kernelscope.data.options;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.ParameterType;

/** What a column, a variable or a set of files is used for. Only values are learned from. */
public enum Role {
  LABEL,
  GROUP,
  SPLIT,
  IDENTIFIER,
  IGNORED,
  VALUE;

  private static final ParameterType<Role> TYPE = ParameterType.EnumType.of(Role.class);

  /** Parses the value of {@link DataParameters#ROLES}, such as "trial=value,site=group". */
  public static Map<String, Role> parseAssignments(String text) {
    Map<String, Role> roles = new LinkedHashMap<>();
    Matcher pair = Pattern.compile("\\G\\s*(.+?)\\s*=\\s*(\\w+)\\s*(,|$)").matcher(text);
    for (int end = 0; end < text.length(); end = pair.end()) {
      Optional<Role> role = pair.find() ? TYPE.parse(pair.group(2)) : Optional.empty();
      if (role.isEmpty()) {
        throw new InvalidInputException(
            "Roles cannot be “%s”: use NAME=ROLE, where ROLE is %s."
                .formatted(text, TYPE.describeValues()));
      }
      roles.put(pair.group(1), role.get());
    }
    return roles;
  }

  /** Returns true if at most one column or variable can have this role. */
  public boolean isExclusive() {
    return this == LABEL || this == GROUP || this == SPLIT;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
