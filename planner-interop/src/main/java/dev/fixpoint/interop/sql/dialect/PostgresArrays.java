package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_ARRAYS_OF_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.is;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.TypeKind;
import java.util.function.Predicate;

/** Arrays in PostgreSQL. They have one dimension, and start at 1. */
final class PostgresArrays {
  private static final PostgresIdioms IDIOMS = new PostgresIdioms();

  private PostgresArrays() {}

  static void addTo(Spellings spellings) {
    Predicate<Use> flat = ON_ARRAYS_OF_SCALARS;
    String outOfRange =
        " THEN CAST('INVALID_ARRAY_INDEX: ' || $2 + 0 * cardinality($1) AS INTEGER) ";
    String fromEitherEnd = "WHEN $2 < 0 THEN cardinality($1) + $2 + 1 ELSE $2 END]";
    spellings
        .add(
            "array",
            use ->
                use.size() == 0 || !Uses.isScalar(use.type(0))
                    ? use.cast("ARRAY[$*]")
                    : "ARRAY[$*]")
        .add("=", flat, use -> use.each(" = ", hole -> use.cast(hole, use.type(0))))
        .add(
            "<=>",
            flat,
            use -> use.each(" IS NOT DISTINCT FROM ", hole -> use.cast(hole, use.type(0))))
        .add("size array_size", flat, "cardinality($1)")
        .add("get", flat, "($1)[CASE WHEN $2 < cardinality($1) THEN $2 + 1 END]")
        .add(
            "element",
            flat,
            "($1)[CASE WHEN $2 < 0 OR $2 >= cardinality($1)" + outOfRange + "ELSE $2 + 1 END]")
        .add(
            "element_at",
            flat,
            "($1)[CASE WHEN $2 = 0 OR abs($2) > cardinality($1)" + outOfRange + fromEitherEnd)
        .add("try_element_at", flat, "($1)[CASE WHEN $2 = 0" + outOfRange + fromEitherEnd)
        .add("array_contains", flat, "CASE WHEN $2 IS NOT NULL THEN $2 = ANY ($1) END")
        .add("array_compact", flat, "array_remove($1, NULL)")
        .add("reverse", flat, IDIOMS.select("$1", "_e", "ORDER BY _i DESC"))
        .add("sort_array", flat.and(is(1, true)), use -> sorted(use, "NULLS FIRST"))
        .add("sort_array", flat.and(is(1, false)), use -> sorted(use, "DESC NULLS LAST"))
        .add("array_sort", flat.and(arity(1)), use -> sorted(use, "NULLS LAST"))
        .add("array_min", flat, use -> "(" + sorted(use, "NULLS LAST") + ")[1]")
        .add("array_max", flat, use -> "(" + sorted(use, "DESC NULLS LAST") + ")[1]")
        .add("transform", flat, use -> use.cast(IDIOMS.transform("$1", "$2")))
        .add("filter", flat, IDIOMS.filter("$1", "$2"))
        .add(Constructs.LAMBDA, arity(1), "$1")
        .add(Constructs.LAMBDA, arity(2), IDIOMS.let("$2", "_e", "$1"))
        .add(
            Constructs.LAMBDA,
            arity(3),
            IDIOMS.let("$3", "_e AS $2, CAST(_i - 1 AS INTEGER)", "$1"))
        .add("explode", flat, "unnest($1)")
        .add("posexplode", flat, "(SELECT generate_subscripts($1, 1) - 1, unnest($1))");
  }

  private static String sorted(Use use, String direction) {
    return IDIOMS.select(
        "$1",
        "_e",
        "ORDER BY _e"
            + (use.type(0).contains(TypeKind.STRING) ? Postgres.binary(use) : "")
            + " "
            + direction);
  }
}
