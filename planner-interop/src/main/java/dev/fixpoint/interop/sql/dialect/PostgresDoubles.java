package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_FLOATS;
import static dev.fixpoint.interop.sql.dialect.Uses.first;

import dev.fixpoint.expr.Cast;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.TypeKind;
import java.util.function.Predicate;

/**
 * Floating-point arithmetic in PostgreSQL, which fails where Java gives zero, infinity or NaN. The
 * logarithm of a result tells beforehand whether it is out of range.
 */
final class PostgresDoubles {
  private static final Idioms IDIOMS = new PostgresIdioms();
  private static final String NAN = PostgresFamily.real("NaN");
  private static final String INFINITY = PostgresFamily.real("Infinity");
  private static final String UNDERFLOWS = " < -745.1332191019411";
  private static final String OVERFLOWS = " BETWEEN 709.7827128933841 AND " + INFINITY;

  /**
   * Beside a factor of at least the inverse of this, only a number that is nearly zero underflows.
   */
  private static final double ORDINARY = 1e38;

  private PostgresDoubles() {}

  static void addTo(Spellings spellings) {
    Predicate<Use> onDoubles = first(TypeKind.DOUBLE);
    Predicate<Use> mayUnderflow = onDoubles.and(use -> !isOrdinary(use, 0) && !isOrdinary(use, 1));
    spellings
        .add("/", onDoubles, "$1 / $2")
        .add(
            "*",
            mayUnderflow,
            "CASE WHEN "
                + log("$1")
                + " + "
                + log("$2")
                + UNDERFLOWS
                + " THEN $1 * 0 * $2 ELSE $1 * $2 END")
        .add(
            "/",
            mayUnderflow,
            "CASE WHEN "
                + log("$1")
                + " - "
                + log("$2")
                + UNDERFLOWS
                + " THEN $1 * 0 / $2 ELSE $1 / $2 END")
        .add(
            "*",
            first(TypeKind.FLOAT),
            PostgresFamily.asFloat("(CAST($1 AS DOUBLE PRECISION) * $2)"))
        .add(
            "exp",
            "CASE WHEN $1"
                + UNDERFLOWS
                + " THEN 0 WHEN $1"
                + OVERFLOWS
                + " THEN "
                + INFINITY
                + " ELSE exp($1) END")
        .add("pow", PostgresDoubles::power)
        .add("%", ON_FLOATS, use -> remainder("$1", use))
        .add(
            "pmod",
            ON_FLOATS,
            use ->
                IDIOMS.let(
                    "_r",
                    remainder("$1", use),
                    "CASE WHEN _r < 0 THEN " + remainder("(_r + $2)", use) + " ELSE _r END"));
  }

  private static boolean isOrdinary(Use use, int index) {
    return use.constant(index) instanceof Double number
        ? number == 0 || (Math.abs(number) < ORDINARY && Math.abs(number) > 1 / ORDINARY)
        : use.arguments().get(index) instanceof Cast cast && cast.child().type().isNumeric();
  }

  private static String log(String number) {
    return "ln(nullif(abs(" + number + "), 0))";
  }

  /** The power of the magnitude, which an odd exponent gives the sign of the base. */
  private static String power(Use use) {
    Double exponent =
        use.constant(1) instanceof Double known && Double.isFinite(known) ? known : null;
    String logarithm = "$2 * " + log("$1");
    String power =
        "CASE "
            + (exponent != null && exponent >= 0
                ? ""
                : "WHEN $1 = 0 AND $2 < 0 THEN " + INFINITY + " ")
            + "WHEN "
            + logarithm
            + UNDERFLOWS
            + " THEN 0 WHEN "
            + logarithm
            + OVERFLOWS
            + " THEN "
            + INFINITY
            + " ELSE power(abs($1), $2) END";
    if (exponent == null || Math.abs(exponent % 2) == 1) {
      power =
          "CASE WHEN left(CAST($1 AS TEXT), 1) = '-'"
              + (exponent == null ? " AND abs($2 / 2 - trunc($2 / 2)) = 0.5" : "")
              + " THEN -1 ELSE 1 END * "
              + power;
    }
    return exponent != null && exponent % 1 == 0
        ? power
        : "CASE WHEN $1 < 0 AND abs($1) < "
            + INFINITY
            + " AND $2 <> trunc($2) OR abs($1) = 1 AND abs($2) >= "
            + INFINITY
            + " THEN "
            + NAN
            + " ELSE "
            + power
            + " END";
  }

  /** The remainder of two doubles is exact, and so is that of their exact values. */
  private static String remainder(String dividend, Use use) {
    return "CASE WHEN $2 = 0 AND # IS NOT NULL THEN ".replace("#", dividend)
        + IDIOMS.fail("DIVIDE_BY_ZERO", dividend + ", $2", "REAL")
        + (" WHEN abs(#) >= "
                + INFINITY
                + " OR $2 = "
                + NAN
                + " THEN # - # + $2 - $2 WHEN abs(#) < abs($2) THEN # ELSE ")
            .replace("#", dividend)
        + use.cast("abs(" + exactly(dividend) + " % " + exactly("$2") + ")")
        + " * "
        + use.cast("sign(" + dividend + ")")
        + " END";
  }

  /** The exact value of a finite number other than zero: a power of two makes it a bigint. */
  static String exactly(String number) {
    String shift =
        "54 - CAST(floor("
            + log("CAST(" + number + " AS DOUBLE PRECISION)")
            + " / ln(2)) AS INTEGER)";
    return IDIOMS.let(
        "_k",
        shift,
        "CAST("
            + number
            + " * power(CAST(2 AS DOUBLE PRECISION), _k) AS BIGINT) * power(CASE WHEN _k < 0 THEN 2.0 ELSE 5.0 END, abs(_k)) * CAST('1e' || least(-_k, 0) AS NUMERIC)");
  }
}
