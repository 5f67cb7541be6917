package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_DECIMALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_FLOATS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTEGERS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.atLeast;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.scale;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.interop.sql.spelling.Use;
import java.math.BigDecimal;
import java.util.function.Predicate;

/** Rounding and formatting numbers, as far as DuckDB and PostgreSQL spell them alike. */
final class Rounding {
  /** The decimal digits that every double holds. */
  static final int DOUBLE_DIGITS = 15;

  private static final int FARTHEST_SCALE = 18;

  private Rounding() {}

  static void addTo(Spellings spellings) {
    Predicate<Use> hasScale =
        atLeast(1, -FARTHEST_SCALE).and(atLeast(1, FARTHEST_SCALE + 1).negate());
    spellings
        .add("floor ceil", ON_INTEGERS.and(arity(1)), "CAST($1 AS $T)")
        .add("floor ceil", ON_DECIMALS.and(arity(1)), "CAST($F($1) AS $T)")
        .add(
            "floor ceil",
            ON_DECIMALS.and(hasScale),
            use ->
                use.cast(
                    use.name()
                        + "("
                        + wide("$1", use)
                        + " * "
                        + unit(-scaleOf(use))
                        + ") * "
                        + unit(scaleOf(use))))
        .add(
            "floor ceil",
            ON_FLOATS,
            "CAST($F(CASE WHEN $1 = " + PostgresFamily.real("NaN") + " THEN 0 ELSE $1 END) AS $T)")
        .add("round", ON_INTEGERS.and(hasScale), "CAST(round(CAST($1 AS DECIMAL(38,0)), $2) AS $T)")
        .add("round", ON_DECIMALS.and(hasScale), "CAST(round($1, $2) AS $T)")
        .add(
            "bround",
            first(TypeFamilies::isExact).and(hasScale),
            use -> use.cast(halfEven(wide("$1", use), scaleOf(use))))
        .add("round bround", ON_INTEGERS.and(atLeast(1, 0)), "$1")
        .add("round", ON_DECIMALS.and(atLeast(1, 0)), "CAST($1 AS $T)")
        .add(
            "rint", "CASE WHEN abs($1 - trunc($1)) = 0.5 THEN round($1 / 2) * 2 ELSE round($1) END")
        .add(
            "format_number",
            first(TypeFamilies::isExact).and(Rounding::formatsToPlaces),
            use ->
                formatted(halfEven("abs(" + wide("$1", use) + ")", scaleOf(use)), "$1 < 0", use));
  }

  static int scaleOf(Use use) {
    return (Integer) requireNonNull(use.constant(1));
  }

  static boolean formatsToPlaces(Use use) {
    return use.constant(1) instanceof Integer places && places >= 0 && places <= DOUBLE_DIGITS;
  }

  /** The value of the last digit at a scale. */
  static String unit(int scale) {
    return BigDecimal.ONE.movePointLeft(scale).toPlainString();
  }

  private static String wide(String number, Use use) {
    return "CAST(" + number + " AS DECIMAL(38," + scale(use.type(0)) + "))";
  }

  /** Half of a tie is no tie, and rounds to half of its even neighbour. */
  static String halfEven(String decimal, int scale) {
    String nearest = "round(" + decimal + ", " + scale + ")";
    return "CASE WHEN abs("
        + decimal
        + " - "
        + nearest
        + ") * 2 = "
        + unit(scale)
        + " THEN round("
        + decimal
        + " * 0.5, "
        + scale
        + ") * 2 ELSE "
        + nearest
        + " END";
  }

  /** A rounded magnitude, with its sign and with commas between its thousands. */
  static String formatted(String magnitude, String isNegative, Use use) {
    String backwards =
        "reverse(CAST(CAST(" + magnitude + " AS DECIMAL(38," + scaleOf(use) + ")) AS TEXT))";
    String fraction =
        scaleOf(use) == 0 ? "" : "left(" + backwards + ", " + (scaleOf(use) + 1) + ") || ";
    String whole = "substr(" + backwards + ", " + (scaleOf(use) == 0 ? 1 : scaleOf(use) + 2) + ")";
    String grouped =
        "ltrim(reverse("
            + fraction
            + "regexp_replace("
            + whole
            + ", '(...)', "
            + use.string("\\1,")
            + ", 'g')), ',')";
    return "CASE WHEN " + isNegative + " THEN '-' ELSE '' END || " + grouped;
  }

  /** A double by {@link #formatted}, given its rounded magnitude. */
  static String formattedDouble(String magnitude, Use use, Idioms idioms) {
    String isNegative = "left(CAST($1 AS TEXT), 1) = '-'";
    return "CASE WHEN $1 = "
        + PostgresFamily.real("NaN")
        + " THEN 'NaN' WHEN abs($1) = "
        + PostgresFamily.real("Infinity")
        + " THEN CASE WHEN $1 < 0 THEN '-∞' ELSE '∞' END ELSE "
        + idioms.let("_m", magnitude, formatted("_m", isNegative, use))
        + " END";
  }
}
