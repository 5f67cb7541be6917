package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_DECIMALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_FLOATS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTEGERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_STRINGS;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;
import static dev.fixpoint.interop.sql.dialect.Uses.precision;
import static dev.fixpoint.interop.sql.dialect.Uses.scale;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spelling;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arithmetic in PostgreSQL, whose decimals have no bound, and which has no byte. */
final class PostgresNumbers {
  private static final int BIGINT_DIGITS = 19;

  /** The digits that a double prints as; a plain cast to a decimal keeps only fifteen. */
  private static final String DIGITS =
      "CAST(CAST(CAST($1 AS DOUBLE PRECISION) AS TEXT) AS NUMERIC)";

  private static final Idioms IDIOMS = new PostgresIdioms();

  private PostgresNumbers() {}

  static void addTo(Spellings spellings) {

    spellings
        .add("+ - *", ON_DECIMALS, PostgresNumbers::exactly)
        .add(
            "try_divide",
            giving(TypeKind.DECIMAL).and(Uses::areNumbers),
            use -> divided("CAST($1 AS NUMERIC)", "nullif($2, 0)", precision(use.type(1)), use))
        .add(
            "try_add try_subtract try_multiply",
            giving(TypeKind.DECIMAL).and(Uses::areNumbers),
            use -> fitting("CAST($1 AS NUMERIC) " + PostgresFamily.operatorOf(use) + " $2", use))
        .add("/", ON_DECIMALS, use -> divided("$1", "$2", precision(use.type(1)), use))
        .add("div", ON_INTEGERS, "$1 / $2")
        .add("div", ON_DECIMALS, "CAST(div($1, $2) AS $T)")
        .add("%", first(TypeFamilies::isExact), "$1 % $2")
        .add(
            "pmod",
            first(TypeFamilies::isExact),
            "CASE WHEN $1 % $2 < 0 AND $2 > 0 THEN $1 % $2 + $2 ELSE $1 % $2 END")
        .add(
            "try_add try_subtract try_multiply",
            Uses::areIntegers,
            use -> within("CAST($1 AS NUMERIC) " + PostgresFamily.operatorOf(use) + " $2", use))
        .add("^", "$1 # $2")
        .add("shiftleft", use -> "$1 << " + PostgresFamily.shiftDistance(use))
        .add(
            "round",
            ON_FLOATS.and(use -> use.constant(1) != null),
            "CAST(round(" + DIGITS + ", $2) AS $T)")
        .add(
            "bround",
            ON_FLOATS.and(use -> use.constant(1) != null),
            use ->
                use.cast(IDIOMS.let("_t", DIGITS, Rounding.halfEven("_t", Rounding.scaleOf(use)))))
        .add(
            "format_number",
            ON_FLOATS.and(Rounding::formatsToPlaces),
            PostgresNumbers::formatDouble)
        .add(
            Constructs.TRY_CAST,
            first(TypeFamilies::isExact).and(giving(TypeKind.DECIMAL)),
            use -> fitting("CAST($1 AS NUMERIC)", use))
        .add(
            Constructs.TRY_CAST,
            ON_FLOATS.and(giving(TypeKind.DECIMAL)),
            use -> fitting(DIGITS, use))
        .add(
            Constructs.TRY_CAST,
            ON_STRINGS.and(giving(TypeKind.DECIMAL)),
            use -> fitting(numberIn(PostgresFamily.DECIMAL, use), use))
        .add(
            Constructs.TRY_CAST,
            ON_FLOATS.and(giving(DataType::isIntegral)),
            use ->
                within(
                    "CASE WHEN $1 >= "
                        + Long.MIN_VALUE
                        + " AND $1 < "
                        + Long.MAX_VALUE
                        + " THEN CAST(trunc($1) AS BIGINT) END",
                    use))
        .add("sum", ON_INTEGERS.and(first(TypeKind.BIGINT).negate()), "sum{$1}")
        .add(
            "sum",
            ON_DECIMALS.and(use -> precision(use.type()) < DecimalType.MAX_PRECISION),
            "sum{$1}")
        .add("avg", ON_INTEGERS, "CAST(avg{$1} AS $T)")
        .add("avg", ON_DECIMALS, use -> divided("sum{$1}", "count{$1}", BIGINT_DIGITS, use))
        .add(
            Constructs.CAST,
            ON_FLOATS.and(giving(TypeKind.DECIMAL)),
            "CAST(CASE WHEN abs($1) < "
                + PostgresFamily.real("Infinity")
                + " THEN "
                + DIGITS
                + " END AS $T)")
        .add(
            Constructs.TRY_CAST,
            first(TypeFamilies::isExact).and(giving(DataType::isIntegral)),
            use -> within("trunc(CAST($1 AS NUMERIC))", use))
        .add(
            Constructs.TRY_CAST,
            ON_STRINGS.and(giving(DataType::isIntegral)),
            use -> within(numberIn(PostgresFamily.INTEGER, use), use));
    PostgresDoubles.addTo(spellings);
    for (String name : List.of("+", "-", "*", "negative", "abs", "round", Constructs.CAST)) {
      Spelling unchecked = spellings.find(name);
      spellings.add(name, giving(TypeKind.TINYINT), use -> asByte(unchecked.template(use)));
    }
  }

  /** Exactly the values of a byte stay within a smallint when they are multiplied by 256. */
  private static @Nullable String asByte(@Nullable String smallint) {
    return Fields.concat("CAST(CAST((", smallint, ") * 256 AS SMALLINT) / 256 AS SMALLINT)");
  }

  /** Below the greatest precision, Spark's type has room for every digit of the result. */
  private static String exactly(Use use) {
    String result = "$1 " + use.name() + " $2";
    return precision(use.type()) < DecimalType.MAX_PRECISION ? result : use.cast(result);
  }

  /**
   * A quotient has at least the scale of its dividend. With this many digits to spare, rounding it
   * again gives what rounding the exact one would.
   */
  private static String divided(String dividend, String divisor, int divisorDigits, Use use) {
    int scale = scale(use.type()) + scale(use.type(0)) + divisorDigits + 1;
    return use.cast("round(" + dividend + ", " + scale + ") / " + divisor);
  }

  private static String within(String number, Use use) {
    int bits =
        switch (use.type().kind()) {
          case TINYINT -> Byte.SIZE;
          case SMALLINT -> Short.SIZE;
          case INT -> Integer.SIZE;
          default -> Long.SIZE;
        };
    long least = -1L << (bits - 1);
    return use.cast(
        "CASE WHEN "
            + number
            + " BETWEEN "
            + least
            + " AND "
            + ~least
            + " THEN "
            + number
            + " END");
  }

  private static String numberIn(String syntax, Use use) {
    return "CAST(substring($1, "
        + use.string("^" + PostgresFamily.BLANKS + "(" + syntax + ")" + PostgresFamily.BLANKS + "$")
        + ") AS NUMERIC)";
  }

  /** A number as the result's decimal type, or NULL if it does not fit. */
  private static String fitting(String number, Use use) {
    int scale = scale(use.type());
    return use.cast(
        "CASE WHEN abs(round("
            + number
            + ", "
            + scale
            + ")) < 1E"
            + (precision(use.type()) - scale)
            + " THEN "
            + number
            + " END");
  }

  /**
   * Java decides a tie by the double's exact value, but prints no more than its shortest digits.
   */
  private static String formatDouble(Use use) {
    int places = Rounding.scaleOf(use);
    String value =
        "CASE WHEN abs($1) BETWEEN 1E-20 AND 1E"
            + (Rounding.DOUBLE_DIGITS - places)
            + " THEN "
            + PostgresDoubles.exactly("$1")
            + " ELSE "
            + DIGITS
            + " END";
    return Rounding.formattedDouble(
        IDIOMS.let("_t", "abs(" + value + ")", Rounding.halfEven("_t", places)), use, IDIOMS);
  }
}
