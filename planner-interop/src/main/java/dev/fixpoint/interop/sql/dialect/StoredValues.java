package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a write does to a value before it is stored, in DuckDB and PostgreSQL. */
final class StoredValues {
  private static final Pattern BOUNDED_TEXT = Pattern.compile("(var)?char\\((\\d+)\\)");

  private StoredValues() {}

  static void addTo(Spellings spellings, Idioms idioms) {
    spellings
        .add(
            "not_null_violation",
            use -> idioms.fail("NOT_NULL_ASSERT_VIOLATION", "$1", use.typeName(use.type())))
        .add(
            "store",
            use ->
                stored(
                    use.type(0).equals(use.type())
                        ? "$1"
                        : spellings.find(Constructs.CAST).template(use),
                    use,
                    idioms));
  }

  /** The second argument is the column's declared type. Only blanks may be cut off a text. */
  private static @Nullable String stored(@Nullable String converted, Use use, Idioms idioms) {
    String declared = String.valueOf(use.constant(1));
    Matcher bounded = BOUNDED_TEXT.matcher(declared);
    if (converted == null || !bounded.find()) {
      return converted;
    }
    if (bounded.start() > 0) {
      return use.refuse("it stores a CHAR or VARCHAR inside a nested value");
    }
    String text = "(" + converted + ")";
    String length = bounded.group(2);
    return "CASE WHEN length(rtrim("
        + text
        + ", ' ')) > "
        + length
        + " THEN "
        + idioms.fail("EXCEED_LIMIT_LENGTH", text, "TEXT")
        + " ELSE "
        + (bounded.group(1) == null
            ? "rpad(" + text + ", " + length + ", ' ')"
            : "left(" + text + ", " + length + ")")
        + " END";
  }
}
