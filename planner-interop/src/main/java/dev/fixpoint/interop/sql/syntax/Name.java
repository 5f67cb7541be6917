package dev.fixpoint.interop.sql.syntax;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** An identifier, and how the engine wants it written. */
public record Name(String value, String sql) {
  /** Equal for all the names that some engine could mistake for each other. */
  String folded() {
    return value.toLowerCase(Locale.ROOT);
  }

  static String list(List<Name> names) {
    return names.stream().map(Name::sql).collect(Collectors.joining(", ", "(", ")"));
  }
}
