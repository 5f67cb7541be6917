package dev.fixpoint.unresolved;

import io.vavr.collection.Array;

/** Spells names as SQL does. */
public final class Names {
  private Names() {}

  /** The parts joined by dots, each in backquotes if it needs them. */
  public static String qualified(Array<String> parts) {
    return joined(parts, ".");
  }

  /** Whether these parts may stand before the name of a variable or a temporary function. */
  public static boolean isSessionQualifier(Array<String> parts) {
    String qualifier = String.join(".", parts);
    return parts.isEmpty()
        || qualifier.equalsIgnoreCase("session")
        || qualifier.equalsIgnoreCase("system.session");
  }

  /** The name, in backquotes if it needs them. */
  public static String quoted(String name) {
    boolean isPlain = !name.isEmpty() && !Character.isDigit(name.charAt(0));
    for (int i = 0; isPlain && i < name.length(); i++) {
      isPlain = name.charAt(i) == '_' || Character.isLetterOrDigit(name.charAt(i));
    }
    return isPlain ? name : '`' + name.replace("`", "``") + '`';
  }

  /** {@code (a, b)}, or nothing for no names. */
  static String parenthesized(Array<String> names) {
    return names.isEmpty() ? "" : '(' + joined(names, ", ") + ')';
  }

  private static String joined(Array<String> names, String separator) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < names.size(); i++) {
      text.append(i == 0 ? "" : separator).append(quoted(names.get(i)));
    }
    return text.toString();
  }
}
