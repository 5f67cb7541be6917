package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_ARRAYS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_ARRAYS_OF_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;

import dev.fixpoint.interop.sql.regex.Flavor;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The functions of arrays that DuckDB and PostgreSQL spell alike, given their idioms. */
final class Lists {
  private final Idioms idioms;

  private Lists(Idioms idioms) {
    this.idioms = idioms;
  }

  static void addTo(Spellings spellings, Idioms idioms) {
    Lists lists = new Lists(idioms);
    Predicate<Use> flat = ON_ARRAYS_OF_SCALARS;
    spellings
        .add("concat", ON_ARRAYS, use -> nullIfAnyNull(use, use.each(" || ", use::cast)))
        .add(
            "array_append",
            flat,
            use ->
                "CASE WHEN $1 IS NOT NULL THEN "
                    + use.cast("$1")
                    + " || "
                    + use.cast("ARRAY[$2]")
                    + " END")
        .add(
            "array_prepend",
            flat,
            use ->
                "CASE WHEN $1 IS NOT NULL THEN "
                    + use.cast("ARRAY[$2]")
                    + " || "
                    + use.cast("$1")
                    + " END")
        .add("array_join", arity(2), use -> idioms.join("$1", "$2"))
        .add(
            "array_join",
            arity(3),
            use ->
                "CASE WHEN $3 IS NOT NULL THEN "
                    + idioms.join(idioms.transform("$1", "coalesce(_e, $3)"), "$2")
                    + " END")
        .add(
            "array_position",
            flat,
            use -> nullIfAnyNull(use, use.cast("coalesce(" + idioms.position("$1", "$2") + ", 0)")))
        .add(
            "array_remove",
            flat,
            use -> nullIfAnyNull(use, idioms.filter("$1", "_e IS DISTINCT FROM $2")))
        .add("array_distinct", flat, use -> lists.distinct("$1", ""))
        .add(
            "array_union",
            flat,
            use ->
                nullIfAnyNull(
                    use,
                    idioms.let(
                        "_p", use.cast("$1") + " || " + use.cast("$2"), lists.distinct("_p", ""))))
        .add(
            "array_intersect",
            flat,
            use ->
                nullIfAnyNull(
                    use,
                    lists.distinct("$1", " AND " + idioms.position("$2", "_e") + " IS NOT NULL")))
        .add(
            "array_except",
            flat,
            use ->
                nullIfAnyNull(
                    use, lists.distinct("$1", " AND " + idioms.position("$2", "_e") + " IS NULL")))
        .add("arrays_overlap", flat, use -> nullIfAnyNull(use, lists.overlap()))
        .add("slice", flat, use -> nullIfAnyNull(use, lists.slice(use)))
        .add("exists", use -> lists.quantified("TRUE", "FALSE"))
        .add("forall", use -> lists.quantified("FALSE", "TRUE"))
        .add("sequence", lists::sequence)
        .add(
            Constructs.CAST,
            giving(TypeKind.STRING)
                .and(
                    first(type -> type instanceof ArrayType array && printsAlike(array.element()))),
            use ->
                "'[' || "
                    + idioms.join(
                        idioms.transform("$1", "coalesce(CAST(_e AS TEXT), 'null')"), "', '")
                    + " || ']'")
        .add(
            Constructs.CAST,
            ON_ARRAYS.and(
                use ->
                    use.type() instanceof ArrayType to
                        && castsAlike(((ArrayType) use.type(0)).element(), to.element())),
            "CAST($1 AS $T)");
  }

  private static boolean printsAlike(DataType type) {
    return type.isIntegral() || type.is(TypeKind.STRING) || type.is(TypeKind.BOOLEAN);
  }

  private static boolean castsAlike(DataType from, DataType to) {
    return from.is(TypeKind.NULL)
        || (from.isIntegral() && to.isNumeric() && !to.is(TypeKind.TINYINT))
        || (printsAlike(from) && to.is(TypeKind.STRING));
  }

  /** The value, or NULL if an argument is. */
  private static String nullIfAnyNull(Use use, String value) {
    return "CASE WHEN "
        + use.each(" AND ", hole -> hole + " IS NOT NULL")
        + " THEN "
        + value
        + " END";
  }

  private String distinct(String array, String moreConditions) {
    return idioms.filter(array, idioms.position(array, "_e") + " = _i" + moreConditions);
  }

  private String overlap() {
    String shared =
        idioms.filter("$1", "_e IS NOT NULL AND " + idioms.position("$2", "_e") + " IS NOT NULL");
    return "CASE WHEN "
        + idioms.size(shared)
        + " > 0 THEN TRUE WHEN least("
        + idioms.size("$1")
        + ", "
        + idioms.size("$2")
        + ") = 0 OR coalesce("
        + idioms.position("$1", "NULL")
        + ", "
        + idioms.position("$2", "NULL")
        + ") IS NULL THEN FALSE END";
  }

  /** A start before the array gives nothing. */
  private String slice(Use use) {
    String start =
        use.isAtLeast(1, 1)
            ? "$2"
            : "(CASE WHEN $2 < 0 THEN " + idioms.size("$1") + " + $2 + 1 ELSE $2 END)";
    return "CASE WHEN $2 = 0 OR $3 < 0 THEN "
        + idioms.fail("INVALID_PARAMETER_VALUE", "$2, $3", use.typeName(use.type()))
        + " ELSE "
        + idioms.filter("$1", start + " > 0 AND _i >= " + start + " AND _i - " + start + " < $3")
        + " END";
  }

  private String quantified(String deciding, String otherwise) {
    String outcomes =
        idioms.flavor() == Flavor.POSTGRES
            ? idioms.transform("$1", "$2")
            : "list_transform($1, $2)";
    return idioms.let(
        "_p",
        outcomes,
        "CASE WHEN "
            + idioms.position("_p", deciding)
            + " > 0 THEN "
            + deciding
            + " WHEN _p IS NOT NULL AND "
            + idioms.position("_p", "NULL")
            + " IS NULL THEN "
            + otherwise
            + " END");
  }

  /**
   * Each element is counted from the start, so that a short month does not shift those after it.
   */
  private @Nullable String sequence(Use use) {
    DataType element = use.type(0);
    boolean isMonthly = use.size() == 3 && use.type(2).is(TypeKind.YEAR_MONTH_INTERVAL);
    if (use.size() == 3 && !(use.constant(2) instanceof Number step && step.longValue() != 0)) {
      return use.refuse("its step is not a constant number, or interval of one kind");
    }
    String sign =
        use.size() == 2
            ? "(CASE WHEN $1 <= $2 THEN 1 ELSE -1 END)"
            : use.isAtLeast(2, 0) ? "1" : "-1";
    String start =
        element.is(TypeKind.TIMESTAMP) && idioms.flavor() == Flavor.POSTGRES
            ? "($1 AT TIME ZONE 'UTC')"
            : element.isIntegral() ? "CAST($1 AS BIGINT)" : "CAST($1 AS TIMESTAMP)";
    String stop = start.replace("$1", "$2");
    String step =
        use.size() == 3 ? "$3" : element.isIntegral() ? sign : "(" + sign + " * INTERVAL '1 day')";
    String steps;
    if (element.isIntegral()) {
      steps = idioms.quotient(stop + " - " + start, step);
    } else if (isMonthly) {
      steps =
          idioms.quotient(
              DateTimes.monthOf(stop) + " - " + DateTimes.monthOf(start),
              "(" + use.constant(2) + ")");
    } else {
      steps = idioms.quotient(idioms.microsOf(stop + " - " + start), idioms.microsOf(step));
    }
    String numbers =
        idioms.flavor() == Flavor.POSTGRES
            ? "ARRAY(SELECT generate_series(0, " + steps + "))"
            : "generate_series(0, " + steps + ")";
    String points = idioms.transform(numbers, start + " + _e * " + step);
    if (isMonthly) {
      points = idioms.filter(points, "_e " + (use.isAtLeast(2, 0) ? "<= " : ">= ") + stop);
    }
    if (start.contains("ZONE")) {
      points = idioms.transform(points, "_e AT TIME ZONE 'UTC'");
    }
    String isBackwards = use.size() == 2 ? "FALSE" : use.isAtLeast(2, 0) ? "$1 > $2" : "$1 < $2";
    return nullIfAnyNull(
        use,
        "CASE WHEN "
            + isBackwards
            + " THEN "
            + idioms.fail("INVALID_PARAMETER_VALUE", "$1, $2", use.typeName(use.type()))
            + " ELSE "
            + use.cast(points)
            + " END");
  }
}
