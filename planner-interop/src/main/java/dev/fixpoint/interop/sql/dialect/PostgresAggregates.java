package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_NUMBERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_STRINGS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.second;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.TypeKind;
import java.util.function.Predicate;

/** The aggregate and window functions that PostgreSQL spells in its own way. */
final class PostgresAggregates {
  private static final String KNOWN_VALUES = "(array_remove(array_agg{$1}, NULL))";

  private PostgresAggregates() {}

  static void addTo(Spellings spellings) {
    Predicate<Use> grouped = ON_SCALARS.and(use -> !use.isWindowed());
    Predicate<Use> plain = grouped.and(use -> !use.isDistinct());
    spellings
        .add("min", first(TypeKind.BOOLEAN), "bool_and{$1}")
        .add("max", first(TypeKind.BOOLEAN), "bool_or{$1}")
        .add(
            "min max", first(TypeKind.BINARY), "decode($F{encode($1, 'hex') COLLATE \"C\"}, 'hex')")
        .add("first any_value", grouped.and(arity(1)), "(array_agg{$1})[1]")
        .add("last", grouped.and(arity(1)), "(array_agg{$1})[cardinality(array_agg{$1})]")
        .add("first any_value", ON_SCALARS.and(arity(2)), KNOWN_VALUES + "[1]")
        .add("last", ON_SCALARS.and(arity(2)), KNOWN_VALUES + "[count{$1}]")
        .add("nth_value", ON_SCALARS.and(arity(3)), KNOWN_VALUES + "[$2]")
        .add(
            "min_by max_by",
            plain.and(arity(2)).and(second(Uses::isScalar)),
            PostgresAggregates::ranked)
        .add("corr regr_slope regr_intercept", "$F{$1, $2}")
        .add(
            "listagg",
            ON_STRINGS,
            use -> "string_agg{$1" + Postgres.binary(use) + ", $2" + use.ordering(" ", "") + "}")
        .add(
            "collect_list",
            ON_SCALARS,
            use -> "coalesce(" + KNOWN_VALUES + ", " + use.cast("ARRAY[]") + ")")
        .add(
            "collect_set",
            plain,
            use ->
                "coalesce(array_remove(array_agg{DISTINCT $1"
                    + collation(use, 0)
                    + "}, NULL), "
                    + use.cast("ARRAY[]")
                    + ")")
        .add(
            Constructs.OF_ARRAY + "collect_set",
            ON_SCALARS,
            use ->
                "ARRAY(SELECT DISTINCT _e"
                    + collation(use, 0)
                    + " FROM unnest($1) AS _u(_e) ORDER BY 1)");
    Predicate<Use> hasFractions = PostgresFamily::hasFractions;
    addOrdered(spellings, "median", ON_NUMBERS, "percentile_cont{0.5", "");
    addOrdered(
        spellings,
        "percentile",
        ON_NUMBERS.and(arity(2)).and(hasFractions),
        "percentile_cont{$2",
        "");
    addOrdered(
        spellings, "percentile_cont", ON_NUMBERS.and(hasFractions), "percentile_cont{$2", "");
    addOrdered(
        spellings, "percentile_approx", ON_SCALARS.and(hasFractions), "percentile_disc{$2", "");
    spellings.add(
        Constructs.OF_ARRAY + "percentile_disc",
        ON_NUMBERS.and(hasFractions),
        "(SELECT percentile_disc($2) WITHIN GROUP (ORDER BY CAST(_e AS DOUBLE PRECISION)) FROM unnest($1) AS _u(_e))");
    addOrdered(spellings, "mode", ON_SCALARS, "mode{", "");
    addOrdered(spellings, "mode_desc", ON_SCALARS, "mode{", " DESC");
  }

  /**
   * An aggregate with WITHIN GROUP, which PostgreSQL computes for a group but not over a window.
   */
  private static void addOrdered(
      Spellings spellings, String name, Predicate<Use> applies, String call, String direction) {
    spellings
        .add(
            name,
            applies.and(use -> !use.isWindowed() && !use.isDistinct()),
            use -> call + ") WITHIN GROUP (ORDER BY $1" + collation(use, 0) + direction + "}")
        .add(
            Constructs.OF_ARRAY + name,
            applies,
            use ->
                "(SELECT "
                    + call.replace('{', '(')
                    + ") WITHIN GROUP (ORDER BY _e"
                    + collation(use, 0)
                    + direction
                    + ") FROM unnest($1) AS _u(_e))");
  }

  private static String ranked(Use use) {
    String order =
        "$2" + collation(use, 1) + (use.name().equals("max_by") ? " DESC" : "") + " NULLS LAST";
    return "CASE WHEN count{$2} > 0 THEN (array_agg{$1 ORDER BY " + order + "})[1] END";
  }

  private static String collation(Use use, int index) {
    return use.type(index).is(TypeKind.STRING) ? Postgres.binary(use) : "";
  }
}
