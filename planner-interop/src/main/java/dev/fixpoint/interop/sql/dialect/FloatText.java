package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.spelling.Use;
import java.util.regex.Matcher;

/**
 * A double as Java prints it, from the shortest digits that DuckDB and PostgreSQL print: plainly
 * from 0.001 up to ten million, and otherwise as in {@code 1.5E-7}.
 */
final class FloatText {
  private FloatText() {}

  /** The text of a double that is given as a piece of template. */
  static String of(String number, Use use) {
    return template(use).replaceAll("\\$1(?!\\d)", Matcher.quoteReplacement(number));
  }

  static String template(Use use) {
    String text = "CAST($1 AS VARCHAR)";
    String digits = "trim(regexp_replace(" + text + ", '[-.]|e.*', '', 'g'), '0')";
    String mantissa =
        withFraction(
            "regexp_replace(" + digits + ", '^(.)(.)', " + use.string("\\1.\\2") + ")", use);
    String exponent =
        "CAST(round(log10(abs($1)) - log10(CAST("
            + mantissa
            + " AS DOUBLE PRECISION))) AS INTEGER)";
    return "CASE WHEN $1 = "
        + PostgresFamily.real("NaN")
        + " THEN 'NaN'"
        + " WHEN $1 = 0 OR abs($1) >= 1E-3 AND abs($1) < 1E7 THEN "
        + withFraction(text, use)
        + " ELSE CASE WHEN $1 < 0 THEN '-' ELSE '' END || CASE WHEN abs($1) = "
        + PostgresFamily.real("Infinity")
        + " THEN 'Infinity' ELSE "
        + mantissa
        + " || 'E' || "
        + exponent
        + " END END";
  }

  private static String withFraction(String number, Use use) {
    return "regexp_replace(" + number + ", '^(-?[0-9]+)$', " + use.string("\\1.0") + ")";
  }
}
